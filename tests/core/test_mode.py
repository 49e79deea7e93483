from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.model.states import Mode


@pytest.mark.parametrize(
    ("words", "mode"), [("ジャービス、会議モード", Mode.MEETING), ("ジャービス、学習モード", Mode.LEARNING)]
)
def test_a_mode_falls_back_to_standby_after_exactly_three_hours(room, words, mode):
    room.hear(words)
    room.wait(hours=2, minutes=59, seconds=59)
    assert room.mode is mode
    room.wait(seconds=1)
    assert room.mode is Mode.STANDBY


def test_the_fall_back_holds_across_sleep_and_is_logged_at_its_own_instant(room):
    room.hear("ジャービス、会議モード")
    room.sleep(hours=8)
    assert room.mode is Mode.STANDBY
    assert room.records("transition")[-1]["ts"] == "2026-05-05T13:00:00+09:00"


def test_the_deadline_holds_across_a_restart(room, frozen):
    room.hear("ジャービス、会議モード")
    frozen.tick(timedelta(hours=2))
    room.restart()
    assert room.mode is Mode.MEETING
    frozen.tick(timedelta(hours=1))
    room.restart()
    assert room.mode is Mode.STANDBY


@pytest.mark.parametrize("words", ["ジャービス、まとめて", "ジャービス、延長", "ジャービス会議モード"])
def test_these_restart_the_three_hours_in_the_last_ten_minutes(room, words):
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(hours=2, minutes=50)
    room.hear(words)
    assert room.orchestrator.mode.expires_at == room.now + timedelta(hours=3)


def test_an_earlier_call_extends_nothing(room):
    room.send(events.ChooseMode(Mode.MEETING))
    deadline = room.orchestrator.mode.expires_at
    room.wait(hours=2, minutes=49)
    room.answer()
    assert room.orchestrator.mode.expires_at == deadline


def test_standby_never_ends_and_its_initial_state_logs_nothing(room):
    room.hear("ジャービス、延長")
    room.wait(days=2)
    assert room.orchestrator.mode.expires_at is None
    assert room.records("transition") == []


def test_a_stale_command_in_a_backlog_switches_nothing(room):
    room.hear("ジャービス、会議モード", ago=3600)
    assert room.mode is Mode.STANDBY
