"""Talk expires day by day. Anything unusual in the clock or the setting makes Jarvis wait."""

from dataclasses import replace
from datetime import timedelta

import pytest

from jarvis_fsm.api.kept import Kept
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Notify
from jarvis_fsm.model.config import LONG_AGO


def lines(room):
    return len(room.store.latest_lines(1000))


def state(room):
    return room.orchestrator.retention.saved.state


def talk_daily(room, days):
    """One line for today, and one for each day before it."""
    for day in range(days):
        room.hear(f"{day}日前の話", ago=day * 24 * 3600)


def keep(room, days):
    room.set("config.privacy.keep_days", days)
    room.restart()


@pytest.mark.parametrize(
    ("keep_days", "days", "kept"), [(30, 30, True), (30, 31, False), (1, 2, False), (None, 400, True)]
)
def test_talk_expires(room, keep_days, days, kept):
    keep(room, keep_days)
    room.answer()
    room.wait(days=days)
    assert (bool(lines(room)), bool(room.fire.answer)) == (kept, kept)


def test_a_long_weekend_is_caught_up_with_at_once(room):
    talk_daily(room, 30)
    room.sleep(days=4)
    assert (lines(room), state(room)) == (27, "current")


def test_a_slip_while_editing_the_retention_erases_nothing(room):
    talk_daily(room, 10)
    room.set("config.privacy.keep_days", 8)
    room.set("config.privacy.keep_days", 365)
    room.sleep(days=1)
    assert lines(room) == 10


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("days_off", [10, 31, 365, -365])
@pytest.mark.parametrize("days_of_talk", [1, 30])
def test_a_clock_that_is_wrong_for_a_moment_erases_nothing(room, days_of_talk, days_off, restarts):
    talk_daily(room, days_of_talk)
    for _ in range(2):
        right = room.now
        room.clock.move_to(right + timedelta(days=days_off))
        room.restart() if restarts else room.wake()
        room.wait(seconds=3)
        room.clock.move_to(right + timedelta(hours=1))
        room.wake()
    assert (lines(room), state(room)) == (days_of_talk, "current")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_leap_that_holds_erases_a_little_talk_without_asking(room, restarts):
    room.hear("ひと月前の話")
    room.sleep(days=31)
    room.wait(minutes=9)
    assert (lines(room), state(room)) == (1, "confirming")
    if restarts:
        room.restart()
    room.wait(minutes=1)
    assert (lines(room), state(room)) == (0, "current")


def test_a_leap_of_a_year_waits_for_a_person_however_little_has_expired(room):
    room.hear("大事な話")
    room.sleep(days=365)
    room.wait(days=3)
    assert (lines(room), state(room)) == (1, "held")


@pytest.fixture
def held(room):
    keep(room, 365)
    talk_daily(room, 201)
    keep(room, 30)
    return room


def test_many_days_at_once_are_kept_and_can_be_read_and_it_says_so_once(held):
    held.wait(days=2)
    held.restart()
    assert (lines(held), Kept(held.store, held.settings).since) == (201, LONG_AGO)
    assert "172 days" in held.orchestrator.retention.warning.en
    assert [effect.outlets for effect in held.effects if isinstance(effect, Notify)] == [("desktop",)]


def test_a_person_lets_them_go_and_the_days_go_on_expiring(held):
    held.send(events.ForgetExpired())
    assert (lines(held), held.orchestrator.retention.warning) == (31, None)
    held.wait(days=1)
    assert lines(held) == 30


def test_mending_the_setting_ends_the_wait(held):
    held.set("config.privacy.keep_days", 365)
    assert (lines(held), state(held)) == (201, "current")


def test_nothing_expires_while_the_config_is_damaged(room):
    talk_daily(room, 31)
    room.settings = replace(room.settings, config_is_stale=True)
    room.restart()
    room.wait(days=2)
    assert "Mend jarvis.yaml" in room.refusal(events.ForgetExpired())
    assert lines(room) == 31
