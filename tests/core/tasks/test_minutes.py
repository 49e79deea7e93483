from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.tasks import minutes as minutes_task
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import FireState, Mode
from tests.support.meeting import finish_all, meet, within_cap


def test_ninety_minutes_go_in_parts_within_the_cap_against_the_meeting_budget(room):
    room.set("persona", "私は社長です")
    meet(room, 90)
    room.hear("ジャービス、議事録を作って")
    prompts = finish_all(room)
    assert [sum(f"発言{minute}番" in prompt for prompt in prompts) for minute in range(90)] == [1] * 90
    assert all(f"メモ{number}\n" in prompts[-1] for number in range(1, len(prompts)))
    assert "社長" not in "".join(prompts)
    assert all(within_cap(room, start) for start in room.started)
    assert (room.fire.state, room.fire.tokens) == (FireState.POSTED, 6000 * len(prompts))
    assert room.fire.answer == f"# 議事録 2026-05-05 10:00 - 2026-05-05 11:29\n\nメモ{len(prompts)}"
    assert (room.mode, room.spent, room.budget.standing(Mode.MEETING).spent) == (
        Mode.STANDBY,
        0,
        room.fire.tokens,
    )


def test_long_notes_are_merged_in_rounds(room):
    meet(room, 90)
    room.send(events.WriteMinutes())
    while room.orchestrator.fires.open():
        assert all(within_cap(room, start) for start in room.started)
        room.finish("長" * 1190)
    assert (room.fire.state, room.prompt.count("(notes on") >= 2, "(notes on 10:00" in room.prompt) == (
        FireState.POSTED,
        True,
        True,
    )


def test_a_live_call_goes_before_the_next_part(room):
    meet(room, 40)
    room.send(events.WriteMinutes())
    room.call()
    for _ in list(room.started):
        room.finish()
    assert room.started[-1].fire_id == 2
    room.wait(minutes=5)
    finish_all(room)
    assert room.states == [FireState.POSTED] * 2


def test_finished_parts_serve_a_retry_a_repeat_and_a_summary(room):
    meet(room, 40)
    room.send(events.WriteMinutes())
    room.finish("最初のメモ")
    for _ in room.started[1:]:
        room.finish("", cause=Cause.SERVER_ERROR)
    assert room.fire.state is FireState.FAILED
    room.restart()
    room.send(events.AnswerThis(1))
    assert "発言0番" not in "".join(finish_all(room))
    runs, minutes = len(room.started), room.fire.answer
    room.send(events.WriteMinutes())
    assert (len(room.started), room.fire.answer, room.fire.tokens) == (runs, minutes, 0)
    room.hear("ジャービス、まとめて")
    assert (len(room.started), "\n最初のメモ\n" in room.prompt, room.fire.partial) == (runs + 1, True, False)


def test_minutes_that_would_not_fit_spend_nothing_and_stop_nothing(room):
    room.set("rules.modes.meeting.tokens_per_day", 30_000)
    meet(room, 90)
    room.send(events.WriteMinutes())
    assert (room.fire.state, room.fire.problem.cause, room.started) == (
        FireState.BLOCKED,
        Cause.NO_ROOM_FOR_MINUTES,
        [],
    )
    room.answer()
    assert room.fire.state is FireState.POSTED


def test_a_span_can_be_given_and_an_empty_one_says_so(room):
    start = room.now
    meet(room, 5)
    room.send(events.WriteMinutes(TimeSpan(start + timedelta(minutes=1), start + timedelta(minutes=3))))
    (prompt,) = finish_all(room)
    assert [minute for minute in range(5) if f"発言{minute}番" in prompt] == [1, 2]
    room.send(events.WriteMinutes(TimeSpan(start - timedelta(hours=1), start)))
    assert room.fire.problem.cause is Cause.NO_TALK


def test_forgetting_a_line_takes_the_minutes_and_the_parts_made_from_it(room):
    start = room.now
    meet(room, 40)
    room.send(events.WriteMinutes())
    finish_all(room)
    room.send(events.Forget(start + timedelta(minutes=1), start + timedelta(minutes=2)))
    assert room.fire.answer == ""
    room.send(events.WriteMinutes())
    prompts = "".join(finish_all(room))
    assert ("発言0番" in prompts, "発言1番" in prompts, "メモ1\n" in prompts) == (True, False, False)


def test_leaving_meeting_mode_offers_them(room):
    room.hear("ジャービス、会議モード")
    meet(room, 5)
    room.hear("ジャービス、会議モード終了")
    room.wait(minutes=30)
    room.hear("雑談です")
    room.send(events.CloseNotice("offer_minutes", pressed=True))
    assert (room.fire.task, "発言1番" in room.prompt, "雑談" in room.prompt) == (
        TaskName.MINUTES,
        True,
        False,
    )


@pytest.mark.parametrize(
    "wish", ["議事録を英語で作って", "議事録を表にして", "write the minutes, only the tasks"]
)
def test_a_wish_reaches_the_model_and_earlier_minutes_are_not_reused_for_it(room, wish):
    meet(room, 3)
    room.answer("ジャービス、議事録を作って")
    assert "<request>" not in room.prompt
    room.hear(f"ジャービス、{wish}")
    assert (len(room.started), room.prompt.endswith(f"<request>\n{wish}\n</request>")) == (2, True)


def test_they_carry_a_title_the_date_and_the_speakers_and_leave_out_calls(room):
    room.hear("公開は十月六日です", speaker="田中")
    room.answer("予算は300万円です。ジャービス、富士山の高さを教えて")
    room.wait(minutes=2)
    room.hear("承知しました", speaker="<b>佐藤*")
    room.send(events.WriteMinutes())
    room.finish("# 公開の計画\n## 決定\n- 十月六日")
    assert ("300万円" in room.prompt, "富士山" in room.prompt) == (True, False)
    assert room.fire.answer == (
        "# 公開の計画 2026-05-05 10:00 - 2026-05-05 10:02\n\n👥 田中, \\<b\\>佐藤\\*\n\n## 決定\n- 十月六日"
    )


@pytest.mark.parametrize("minutes", [3, 40])
@pytest.mark.parametrize("fault", ["cut", "retracted"])
def test_cut_or_retracted_minutes_are_written_anew(room, minutes, fault):
    meet(room, minutes)
    room.send(events.WriteMinutes())
    room.finish("途中まで", cause=Cause.OUTPUT_CAP if fault == "cut" else None)
    finish_all(room)
    assert (room.fire.state, bool(room.fire.problem)) == (FireState.POSTED, fault == "cut")
    if fault == "retracted":
        room.send(events.Retract())
    room.send(events.WriteMinutes())
    assert room.fire.state is FireState.RUNNING
    assert ("発言0番" in "".join(finish_all(room))) is (minutes == 3 or fault == "cut")
    assert room.fire.problem is None


def test_they_wait_for_a_person_while_the_budget_is_exhausted(room):
    meet(room, 3)
    room.exhaust()
    room.hear("ジャービス、議事録を作って")
    assert (room.fire.state, room.fire.problem.cause, len(room.started)) == (
        FireState.BLOCKED,
        Cause.NO_BUDGET,
        1,
    )


def test_the_whole_meeting_is_gone_through_twice_however_many_rounds_it_takes(room, monkeypatch):
    room.set("rules.briefing.reading.side_by_side", 1)
    meet(room, 90)
    passes, talk_in = [], minutes_task.talk_in
    monkeypatch.setattr(minutes_task, "talk_in", lambda *arguments: passes.append(1) or talk_in(*arguments))
    room.send(events.WriteMinutes())
    assert (len(finish_all(room)) > 6, len(passes)) == (True, 2)


@pytest.mark.parametrize("named", ["前回の会議", "5月5日の会議", "先週の火曜"])
def test_they_are_of_the_meeting_that_is_named(room, named):
    meet(room, 5)
    room.wait(days=7)
    meet(room, 5, first=100)
    room.hear(f"ジャービス、{named}の議事録を作って")
    assert ("発言0番" in room.prompt, "発言100番" in room.prompt) == (True, False)
