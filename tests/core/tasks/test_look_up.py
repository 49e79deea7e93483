from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.states import Account, FireState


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
