import pytest

from jarvis_fsm import Cause, ErrorCode, JarvisError
from jarvis_fsm.api import views
from jarvis_fsm.api.replies import read_reply
from jarvis_fsm.settings.load import Loaded


def ask(room, text, **outcome):
    effects = list(room.ask(text))
    if outcome:
        room.finish(**outcome)
        effects.append(room.fire)
    status = views.status_view(room.orchestrator, Loaded(room.settings, (), {}, {}), room.now)
    return read_reply(views.action_view(status, effects, room.settings))


def test_a_typed_command_says_what_it_did(room):
    room.answer()
    assert ask(room, "今のなし").answer == "Retracted #1."
    assert ask(room, "会議モード").answer == "Jarvis is in meeting mode."
    assert ask(room, "延長して").answer == "Jarvis is in meeting mode."
    assert ask(room, "一時停止").answer.startswith("Paused.")


def test_a_command_with_nothing_to_act_on_is_an_error(room):
    with pytest.raises(JarvisError) as error:
        ask(room, "今のなし")
    assert error.value.code is ErrorCode.WRONG_STATE


def test_a_blocked_call_raises_its_cause(room):
    room.exhaust()
    with pytest.raises(JarvisError) as error:
        ask(room, "納期はいつ？")
    assert error.value.code is Cause.NO_BUDGET


def test_a_cut_answer_comes_with_its_problem(room):
    reply = ask(room, "納期はいつ？", answer="金曜の", cause=Cause.OUTPUT_CAP)
    assert (reply.answer, reply.card.problem.cause) == ("金曜の", Cause.OUTPUT_CAP)
