"""Timers ring once, whatever happens to the process or the clock."""

import json
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest

from jarvis_fsm.api.actions import CancelTimer
from jarvis_fsm.api.views import status_view
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Notify
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.settings.load import Loaded
from tests.support.room import START, tokyo_settings
from tests.support.wordings import called

REMINDER = "3時に見積もりの件をリマインドして"


def say(room, request):
    room.hear(called(request))
    assert not room.started
    return room.fire.answer


def rings(room):
    return [record["ts"][11:16] for record in room.records("notice") if record["notice"] == "timer"]


@cache
def loaded():
    """One for all, since each runs the rules' examples."""
    return Loaded(tokyo_settings(), (), {}, {})


def status(room):
    return status_view(room.orchestrator, loaded(), room.now)


def subjects(room):
    return [timer["text"] for timer in status(room)["timers"]]


def everything_stored(room):
    """As text, with JSON's escapes undone."""
    connection = room.store._connection
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    cells = (cell for table in tables for row in connection.execute(f"SELECT * FROM {table}") for cell in row)
    return str([json.loads(cell) if str(cell).startswith("{") else cell for cell in cells])


@pytest.mark.parametrize("restarts", [False, True])
def test_a_timer_rings_once_at_its_time(room, restarts):
    assert say(room, "10分たったら教えて") == "10分のタイマーをセットしました。10:10に鳴ります。"
    for minutes, expected in ((9, []), (2, ["10:10"]), (2000, ["10:10"])):
        if restarts:
            room.restart()
        room.wait(minutes=minutes)
        assert rings(room) == expected
    assert [fire.answer for fire in room.fires[1:]] == ["10分のタイマーの時間です。"]


def test_a_reminders_words_are_on_the_page_and_in_no_outlet_or_notice_record(room):
    assert say(room, REMINDER) == "15:00のリマインダー「見積もりの件」をセットしました。あと5時間です。"
    assert status(room)["timers"] == [
        {"id": 1, "due": "2026-05-05T15:00:00+09:00", "text": "見積もりの件", "seconds": None}
    ]
    room.wait(hours=5)
    (sent,) = (effect for effect in room.effects if isinstance(effect, Notify))
    assert (sent.text.en, sent.outlets) == ("⏰ The timer for 15:00 is up.", ("desktop",))
    assert status(room)["notices"][0]["text"]["ja"].endswith("見積もりの件")
    assert "見積もりの件" in room.fire.answer
    assert "見積" not in str(
        [room.records(event) for event in ("notice", "timer_set", "timer_rang", "transition")]
    )


def test_after_sleep_those_that_are_due_share_a_card_that_says_how_late(room):
    say(room, "set a timer for an hour and a half")
    say(room, "remind me at 11 to call Bob")
    room.sleep(hours=2)
    first, second = room.fire.answer.split("\n\n")
    assert first.startswith("Time is up: your reminder for 11:00 “call Bob”. This is 1 hour late")
    assert "30 minutes late: it was due at 11:30" in second
    assert rings(room) == ["12:00", "12:00"]


@pytest.mark.parametrize(
    "event", [events.ChooseMode(Mode.MEETING), events.Started(Account.LIVE, attended=False)]
)
def test_a_short_command_leaves_the_ring_for_the_next_real_start(room, event):
    say(room, "タイマー5分")
    room.send(events.Stopping())
    room.sleep(minutes=20)
    room.engine = room._new_engine()
    room.send(event)
    room.wait(minutes=1)
    assert (rings(room), subjects(room)) == ([], [""])
    room.restart()
    assert (rings(room), "16分遅れ" in room.fire.answer) == (["10:21"], True)


def test_it_rings_while_paused_exhausted_and_answering_and_is_no_call(room):
    say(room, "タイマー1分")
    room.exhaust()
    room.send(events.Pause(paused=True))
    room.wait(minutes=2)
    assert (len(rings(room)), room.fire.is_call) == (1, False)


@pytest.mark.parametrize("days", [20, 4000, -400])
def test_a_clock_that_is_far_wrong_for_a_moment_leaves_its_one_ring_at_the_true_time(room, days):
    say(room, REMINDER)
    room.sleep(days=days)
    room.wait(minutes=5)
    room.sleep(days=-days)
    room.wait(hours=6)
    assert rings(room) == ["15:00"]


def test_after_a_long_holiday_it_rings_once_the_clock_has_held(room):
    say(room, REMINDER)
    room.sleep(days=20)
    room.wait(hours=6)
    assert rings(room) == ["10:10"]


@pytest.mark.parametrize(
    ("asleep", "back"),
    [(301, timedelta(seconds=30)), (3600, timedelta(hours=1)), (3600, timedelta(days=400))],
)
def test_a_clock_that_is_set_back_does_not_ring_it_twice(room, asleep, back):
    say(room, "タイマー5分")
    room.sleep(seconds=asleep)
    room.sleep(seconds=-back.total_seconds())
    room.sleep(seconds=back.total_seconds())
    assert len(rings(room)) == 1


@pytest.mark.parametrize(
    ("now", "request_", "due"),
    [
        ("2026-03-08T01:00-05:00", "set a timer for two hours", "2026-03-08T04:00-04:00"),
        ("2026-03-07T22:00-05:00", "wake me at 7am", "2026-03-08T07:00-04:00"),
        ("2026-03-08T01:00-05:00", "wake me at 2:30 am", "2026-03-08T03:30-04:00"),  # which the clocks skip
        ("2026-11-01T00:30-04:00", "wake me at 1:30 am", "2026-11-01T01:30-04:00"),
        ("2026-11-01T01:45-04:00", "wake me at 1:30 am", "2026-11-01T01:30-05:00"),  # which comes twice
        ("2026-05-05T16:00-04:00", "3時に教えて", "2026-05-06T15:00-04:00"),
        ("2026-05-05T23:00-04:00", "6時に起こして", "2026-05-06T06:00-04:00"),
        ("2026-05-05T01:00-04:00", "深夜2時に教えて", "2026-05-05T02:00-04:00"),
    ],
)
def test_times_of_day_follow_the_wall_clock_and_lengths_do_not(room, now, request_, due):
    room.set("zone", ZoneInfo("America/New_York"))
    room.sleep(seconds=(datetime.fromisoformat(now) - room.now).total_seconds())
    say(room, request_)
    room.wait(hours=24)
    assert abs(room.fire.heard_at - datetime.fromisoformat(due)) < timedelta(seconds=10)


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("今日の午前9時にリマインドして", "9:00と受け取りましたが、もう過ぎている"),
        ("見積もりの件をリマインドして", "「見積もりの件」の時間が分からなかった"),
        ("set a timer", "I could not make out a time"),
        ("タイマー0分", "時間が分からなかった"),
        ("3時75分に教えて", "時間が分からなかった"),
        ("2月30日の3時に教えて", "時間が分からなかった"),
        ("999999999時間後に教えて", "31日先まで"),
        ("毎日9時にリマインドして", "繰り返し"),
    ],
)
def test_a_time_that_cannot_be_set_gets_a_card_that_says_why(room, request_, reply):
    assert reply in say(room, request_)
    assert subjects(room) == []


def test_one_more_than_the_most_is_refused(room):
    room.set("rules.timers.most", 2)
    replies = [say(room, f"タイマー{minutes}分") for minutes in (1, 2, 3)]
    assert ("同時に2件まで" in replies[-1], len(subjects(room))) == (True, 2)


@pytest.mark.parametrize(
    ("request_", "left"),
    [
        ("タイマー止めて", "パスタ,call Bob,見積もりの件"),
        ("ラーメンのタイマー止めて", "パスタ,call Bob,見積もりの件"),
        ("パスタのタイマー止めて", "call Bob,見積もりの件"),
        ("8分のタイマーをキャンセル", "call Bob,見積もりの件"),
        ("3時のリマインダー消して", "パスタ,call Bob"),
        ("cancel the reminder to call Bob", "パスタ,見積もりの件"),
        ("cancel the last timer", "パスタ,見積もりの件"),
        ("タイマー全部止めて", ""),
    ],
)
def test_among_several_it_cancels_only_what_is_named_and_else_lists_them(room, request_, left):
    for setting in (REMINDER, "パスタのタイマー8分", "remind me in an hour to call Bob"):
        say(room, setting)
    reply = say(room, request_)
    assert ",".join(subjects(room)) == left
    assert reply.count("\n- ") == (3 if len(subjects(room)) == 3 else 0)


def test_what_is_left_and_cancelling_the_only_one(room):
    say(room, "タイマー10分")
    room.wait(minutes=4)
    assert say(room, "how long is left?") == "Your timer for 10 minutes: 6 minutes left."
    assert say(room, "cancel the timer") == "I have cancelled the timer for 10 minutes."
    room.wait(hours=1)
    assert (rings(room), say(room, "あと何分？")) == ([], "動いているタイマーはありません。")


def test_stopping_the_one_that_has_just_rung_leaves_the_other(room):
    say(room, REMINDER)
    say(room, "タイマー1分")
    room.wait(seconds=65)
    say(room, "タイマー止めて")
    assert subjects(room) == ["見積もりの件"]


@pytest.mark.parametrize(("minutes", "left"), [(0, ["パスタ"]), (3, ["パスタ", ""])])
def test_a_correction_replaces_only_a_timer_that_was_just_set(room, minutes, left):
    say(room, "パスタのタイマー10分")
    room.wait(minutes=minutes)
    say(room, "違う、20分たったら教えて")
    assert (subjects(room), status(room)["timers"][-1]["seconds"]) == (left, 1200)


def test_the_action_cancels_once(room):
    say(room, REMINDER)
    event = CancelTimer(1).event(room.now)
    room.send(event)
    assert (subjects(room), room.refusal(event)) == ([], "Timer 1 is not running.")


def test_retracting_its_card_cancels_it_and_undoing_that_brings_it_back(room):
    say(room, REMINDER)
    room.hear("呼んでないよ")
    assert subjects(room) == []
    room.restart()
    room.send(events.Undo(1))
    room.wait(hours=6)
    assert rings(room) == ["15:00"]


@pytest.mark.parametrize("has_rung", [False, True])
def test_forgetting_the_request_takes_its_words_from_every_table_and_keeps_the_deadline(room, has_rung):
    say(room, REMINDER)
    room.wait(minutes=5)
    say(room, "あと何分？")
    room.wait(hours=5 * has_rung)
    assert "見積" in everything_stored(room)
    room.send(events.Forget(START, START + timedelta(minutes=1)))
    room.wait(hours=5)
    assert "見積" not in everything_stored(room) + str(status(room))
    assert rings(room) == ["15:00"]


def test_off_the_record_takes_its_words_too(room):
    say(room, REMINDER)
    say(room, "今のはオフレコで")
    assert ("見積" in everything_stored(room), subjects(room)) == (False, [""])


def test_its_subject_is_never_markup(room):
    assert "\\<b" in say(room, "remind me in 5 minutes to fix the x<b>y tag")
