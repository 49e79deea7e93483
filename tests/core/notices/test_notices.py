from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Notify
from jarvis_fsm.core.notices.wording import notice_text
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.states import BudgetState, Mode
from jarvis_fsm.settings.load import load
from tests.support.room import tokyo_settings
from tests.support.teaching import teach


def given(room):
    return [record["notice"] for record in room.records("notice")]


def showing(room):
    return [notice.id for notice, _ in room.orchestrator.notices.showing()]


def calls(room, count, minutes=1):
    for _ in range(count):
        room.answer(tokens=1)
        room.wait(minutes=minutes)


def test_more_than_five_calls_in_an_hour_suggest_meeting_mode_once(room):
    calls(room, 5)
    assert given(room) == []
    calls(room, 1)
    assert showing(room) == ["suggest_meeting"]
    calls(room, 12, minutes=11)
    room.restart()
    calls(room, 6)
    assert (given(room), room.mode) == (["suggest_meeting"], Mode.STANDBY)


def test_a_quiet_hour_ends_the_episode(room):
    calls(room, 6)
    room.wait(hours=1)
    assert showing(room) == []
    calls(room, 6)
    assert given(room) == ["suggest_meeting"] * 2


def test_calls_spread_out_or_made_in_a_meeting_suggest_nothing(room):
    calls(room, 8, minutes=13)
    room.send(events.ChooseMode(Mode.MEETING))
    calls(room, 8)
    room.send(events.ChooseMode(Mode.STANDBY))
    calls(room, 1)
    assert given(room) == []


def test_blocked_calls_count_and_the_button_switches_mode(room):
    room.exhaust()
    for _ in range(4):
        room.call()
    assert "suggest_meeting" in showing(room)
    room.send(events.CloseNotice("suggest_meeting", pressed=True))
    assert (room.mode, showing(room)) == (Mode.MEETING, [])


def test_a_dismissed_notice_stays_away_for_its_episode(room):
    calls(room, 6)
    room.send(events.CloseNotice("suggest_meeting", pressed=False))
    calls(room, 6)
    assert (given(room), showing(room), room.mode) == (["suggest_meeting"], [], Mode.STANDBY)
    assert "no longer" in room.refusal(events.CloseNotice("suggest_meeting", pressed=True))


def test_the_mode_warns_at_2_50_and_ends_at_3_00(room):
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(hours=2, minutes=49, seconds=59)
    assert given(room) == []
    room.wait(minutes=5)
    room.restart()
    assert [(record["notice"], record["ts"][11:19]) for record in room.records("notice")] == [
        ("mode_expiring", "12:50:00")
    ]
    room.wait(minutes=6)
    assert (room.mode, showing(room), given(room)) == (Mode.STANDBY, [], ["mode_expiring"])


def test_an_extension_clears_the_warning_and_earns_a_new_one(room):
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(hours=2, minutes=55)
    room.send(events.CloseNotice("mode_expiring", pressed=True))
    assert showing(room) == []
    room.wait(hours=2, minutes=51)
    assert (room.mode, given(room)) == (Mode.MEETING, ["mode_expiring"] * 2)


@pytest.mark.parametrize(("minutes", "notices"), [(176, ["mode_expiring"]), (181, [])])
def test_after_sleep_the_warning_comes_only_if_there_is_time_left(room, minutes, notices):
    room.send(events.ChooseMode(Mode.MEETING))
    room.sleep(minutes=minutes)
    assert given(room) == notices


@pytest.mark.parametrize(("mode", "notices"), [(Mode.MEETING, ["suggest_learning"]), (Mode.LEARNING, [])])
def test_three_false_fires_suggest_learning_mode_once_unless_it_is_on(room, mode, notices):
    room.send(events.ChooseMode(mode))
    for index, topic in enumerate(["天気", "予定", "売上", "地図"]):
        assert given(room) == (notices if index == 3 else [])
        room.answer(f"ジャービス、{topic}を教えて")
        room.hear("呼んでない")
        room.wait(minutes=5)
    assert given(room) == notices


def test_the_budget_warns_once_then_stops_once_and_only_that_goes_to_imessage(room):
    room.answer(tokens=24_000)
    room.answer(tokens=1000)
    assert showing(room) == ["budget_warning"]
    room.exhaust()
    room.call()
    room.restart()
    assert (given(room), showing(room)) == (["budget_warning", "budget_exhausted"], ["budget_exhausted"])
    (sent,) = (effect for effect in room.effects if isinstance(effect, Notify))
    assert sent.outlets == ("imessage",)
    assert "質問" not in sent.text.ja


def test_a_budget_that_goes_straight_to_exhausted_still_warns_first(room):
    room.set("rules.modes.standby.tokens_per_day", 100)
    room.call()
    assert given(room) == ["budget_warning", "budget_exhausted"]


def test_one_click_takes_the_next_mode_and_answers_the_blocked_call(room):
    room.exhaust()
    blocked = room.fire
    room.send(events.CloseNotice("budget_exhausted", pressed=True))
    assert (room.mode, room.budget.state) == (Mode.MEETING, BudgetState.OK)
    assert (room.fire.state, room.fire.request) == ("running", blocked.request)


def test_a_user_adds_notices_in_yaml_and_outside_outlets_get_no_talk(room, jarvis):
    text = {"ja": "{count} {pattern} {unknown}", "en": "{count} {pattern} {unknown}"}
    notices = {
        "flaky": {"trigger": "count", "of": "failures", "threshold": 2, "text": text, "outlets": ["desktop"]},
        "half": {"trigger": "budget", "threshold": 50, "text": text},
        "began": {"trigger": "state", "of": "mode.meeting", "text": text},
        "budget_warning": {"enabled": False},
    }
    jarvis.write("rules/notifications.yaml", {"notices": notices})
    room.set("rules", load(jarvis.home).settings.rules)
    for _ in range(3):
        room.answer(tokens=8500, cause=Cause.DEADLINE)
    room.send(events.ChooseMode(Mode.MEETING))
    assert given(room) == ["flaky", "half", "began"]
    assert [effect.text.en for effect in room.effects if isinstance(effect, Notify)] == ["2 … {unknown}"]


def test_midnight_in_a_meeting_restarts_the_count_and_keeps_the_mode(room):
    room.wait(hours=13)
    room.send(events.ChooseMode(Mode.MEETING))
    room.answer(tokens=170_000)
    room.call()
    room.wait(hours=1, seconds=1)
    assert (room.mode, room.spent, room.budget.state, showing(room)) == (Mode.MEETING, 0, BudgetState.OK, [])
    room.finish(tokens=700)
    assert room.spent == 700


@pytest.mark.parametrize(
    ("start", "ends", "day_hours"),
    [
        (datetime(2027, 3, 14, 5, 30, tzinfo=UTC), "04:30:00-04:00", 23),
        (datetime(2026, 11, 1, 4, 30, tzinfo=UTC), "02:30:00-05:00", 25),
    ],
)
def test_a_change_of_daylight_saving_moves_neither_the_three_hours_nor_midnight(
    room, frozen, start, ends, day_hours
):
    room.set("zone", ZoneInfo("America/New_York"))
    frozen.move_to(start)
    room.send(events.ChooseMode(Mode.MEETING))
    room.answer(tokens=500)
    room.wait(hours=3)
    assert (room.mode, room.records("transition")[-1]["ts"][11:]) == (Mode.STANDBY, ends)
    assert room.budget.midnight == start + timedelta(hours=day_hours, minutes=-30)


def test_a_clock_set_back_over_midnight_frees_no_tokens_and_repeats_no_notice(room):
    room.wait(hours=13, minutes=30)
    room.answer(tokens=25_000)
    room.wait(hours=1)
    room.answer(tokens=100)
    room.send(events.ChooseMode(Mode.MEETING))
    deadline = room.orchestrator.mode.expires_at
    room.sleep(hours=-1)
    assert (room.spent, room.orchestrator.mode.expires_at) == (25_000, deadline)
    room.wait(hours=1)
    assert (room.spent, given(room)) == (100, ["budget_warning"])


@pytest.mark.parametrize(
    ("name", "one", "many"),
    [
        ("suggest_meeting", "1 call in 1 minute.", "2 calls in 2 minutes."),
        ("mode_expiring", "1 minute of meeting mode is left", "2 minutes of meeting mode are left"),
        ("suggest_learning", "1 false fire in 1 minute.", "2 false fires in 2 minutes."),
        ("rule_learned", "1 case.", "2 cases."),
    ],
)
def test_an_english_word_suits_its_number(name, one, many):
    rule = tokyo_settings().rules.notifications.notices[name]
    for number, words in (("1", one), ("2", many)):
        assert words in notice_text(rule, {"mode": "meeting", "count": number, "minutes": number}).en


def test_an_undo_takes_away_the_notices_that_rested_on_the_retraction(room):
    teach(room)
    assert showing(room) == ["suggest_learning", "rule_learned"]
    room.send(events.Undo(5))
    assert showing(room) == ["suggest_learning"]
    room.send(events.Undo(4))
    room.send(events.Undo(3))
    assert showing(room) == []
