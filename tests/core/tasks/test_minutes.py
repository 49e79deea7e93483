from datetime import timedelta

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Account, FireState, Mode


def meet(room, minutes):
    """About 400 tokens a minute."""
    for minute in range(minutes):
        room.hear(f"発言{minute}番。" + "".join(chr(0x4E00 + (minute * 7 + at) % 3000) for at in range(320)))
        room.wait(minutes=1)


def finish_all(room):
    """The prompts of every run from the one in flight on."""
    first = len(room.started) - 1
    while room.orchestrator.fires.open():
        room.finish(f"メモ{len(room.started)}", tokens=6000)
    return [start.question.prompt for start in room.started[first:]]


def test_a_summary_gets_the_whole_meeting_and_not_the_one_before(room):
    room.hear("前の会議の話です")
    room.wait(minutes=15)
    start = room.now
    meet(room, 10)
    room.hear("ジャービス、ここまでをまとめて")
    assert ("発言0番" in room.prompt, "前の会議" in room.prompt) == (True, False)
    assert (room.fire.covered.start, room.fire.partial) == (start, False)


def test_a_long_meetings_summary_fills_the_cap_and_says_what_it_covers(room):
    meet(room, 40)
    room.hear("ジャービス、まとめて")
    fire = room.fire
    assert 7500 < fire.reservation.tokens <= 8000
    first = 40 - round((room.now - fire.covered.start) / timedelta(minutes=1))
    assert (fire.partial, f"発言{first}番" in room.prompt, f"発言{first - 1}番" in room.prompt) == (
        True,
        True,
        False,
    )


def test_ninety_minutes_go_in_parts_within_the_cap_against_the_meeting_budget(room):
    room.set("persona", "私は社長です")
    meet(room, 90)
    room.hear("ジャービス、議事録を作って")
    prompts = finish_all(room)
    assert [sum(f"発言{minute}番" in prompt for prompt in prompts) for minute in range(90)] == [1] * 90
    assert all(f"メモ{number}\n" in prompts[-1] for number in range(1, len(prompts)))
    assert "社長" not in "".join(prompts)
    assert (
        max(int(step.reason.split()[1]) for step in room.fire.trace if step.state is FireState.BUDGET_CHECKED)
        <= 8000
    )
    assert (room.fire.state, room.fire.answer, room.fire.tokens) == (
        FireState.POSTED,
        f"メモ{len(prompts)}",
        6000 * len(prompts),
    )
    assert (room.mode, room.spent, room.budget.standing(Mode.MEETING).spent) == (
        Mode.STANDBY,
        0,
        room.fire.tokens,
    )


def test_long_notes_are_merged_in_rounds(room):
    meet(room, 90)
    room.send(events.WriteMinutes())
    while room.orchestrator.fires.open():
        assert room.fire.reservation.tokens <= 8000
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
    room.finish()
    assert room.started[-1].fire_id == 2
    room.wait(minutes=5)
    finish_all(room)
    assert room.states == [FireState.POSTED] * 2


def test_finished_parts_serve_a_retry_a_repeat_and_a_summary(room):
    meet(room, 40)
    room.send(events.WriteMinutes())
    room.finish("最初のメモ")
    room.finish("", cause=Cause.SERVER_ERROR)
    assert room.fire.state is FireState.FAILED
    room.restart()
    room.send(events.AnswerThis(1))
    assert "発言0番" not in "".join(finish_all(room))
    runs, minutes = len(room.started), room.fire.answer
    room.send(events.WriteMinutes())
    assert (len(room.started), room.fire.answer, room.fire.tokens) == (runs, minutes, 0)
    room.hear("ジャービス、まとめて")
    assert (f"(notes on 10:00-10:39)\n{minutes}" in room.prompt, room.fire.partial) == (True, False)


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
    meet(room, 2)
    room.hear("ジャービス、会議モード終了")
    room.wait(minutes=30)
    room.hear("雑談です")
    room.send(events.CloseNotice("offer_minutes", pressed=True))
    assert (room.fire.task, "発言1番" in room.prompt, "雑談" in room.prompt) == (
        TaskName.MINUTES,
        True,
        False,
    )


def test_a_look_up_sends_the_request_alone_under_its_own_cap(room):
    room.set("persona", "私は社長です")
    room.set("rules.tasks.look_up.tokens_per_day", 30_000)
    room.hear("内緒の話です")
    room.answer("ジャービス、円相場を教えて")
    room.send(events.LookUp(1))
    assert (room.prompt, room.started[-1].question.web_turns) == ("<request>\n円相場を教えて\n</request>", 3)
    assert "already" in room.refusal(events.LookUp(1))
    room.finish(tokens=15_000)
    assert (room.spent, room.orchestrator.budgets[Account.LOOK_UP].standing().spent) == (1000, 15_000)
    room.answer()
    room.send(events.LookUp(3))
    assert room.fire.problem.cause is Cause.NO_ROOM_FOR_LOOK_UP
    room.wait(days=1)
    room.send(events.AnswerThis(4))
    assert (room.fire.state, room.fire.task) == (FireState.RUNNING, TaskName.LOOK_UP)


def test_a_look_up_by_voice_needs_its_rule(room):
    room.answer("ジャービス、円相場をウェブで調べて")
    room.set("rules.tasks.look_up.by_voice", True)
    room.answer("ジャービス、株価をウェブで調べて")
    assert [start.question.web_turns for start in room.started] == [0, 3]


def test_a_summary_stays_within_recalls_scope(room):
    room.set("rules.recall.scope", "today")
    meet(room, 5)
    room.wait(days=1)
    room.hear("ジャービス、まとめて")
    assert "発言0番" not in room.prompt
