"""Jarvis answers questions about itself from its machines."""

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.task_examples import taker, task_example_faults
from jarvis_fsm.model.states import Mode
from tests.support.meeting import chat
from tests.support.wordings import called, each

WORDINGS = """
あと何回呼べる？|今日はあと何回使える？|あとどれくらい呼べるの？|トークンはあとどれくらい残ってる？|残りトークンを教えて|残り回数は？|今日の予算はあといくら？
まだ呼べる？|トークンどれくらい使った？|あと何回質問できますか|今何モード？|今のモードは？|いまどのモード？|現在のモードを教えて|今って会議モード中？
会議モードはあと何分？|モードは何になってる？|会議始まって何分？|会議が始まってからどれくらい経った？|もう何分会議してる？|この会議、何時に始まった？
経過時間を教えて|始まってから何分たった？|打ち合わせ開始から何分？|how many calls do I have left?|how much budget is left?
how many tokens have we used today?
what's your remaining budget?|what mode are you in?|which mode is it now?|are you in meeting mode?|how long have we been going?
how long has this meeting been running?|when did we start?
"""
LOOK_ALIKES = """
プロジェクトの予算はあといくら？|予算はいくらだっけ？|トークンって何？|このAPIはあと何回呼べる？|ダークモードは目にいいの？|エアコンは何モードがいい？
明日の会議は何時に始まる？|昨日の会議は何時に始まった？|会議は何分がちょうどいい？|what is a token?|how much budget is left for marketing?
what mode should the camera be in?|how long have we been using Slack?|how many calls did sales make?
"""


def answer_to(room, request):
    runs = len(room.started)
    room.hear(called(request))
    assert len(room.started) == runs
    return room.fire.answer


def test_its_wordings_are_taken_and_their_look_alikes_are_not(room):
    judge = room.judge
    assert [one for one in each(WORDINGS) if taker(judge, called(one)) != "own_state"] == []
    assert [one for one in each(LOOK_ALIKES) if taker(judge, called(one)) not in ("answer", "summary")] == []


def test_every_tasks_examples_pass(room):
    assert task_example_faults(room.judge) == []


def test_the_calls_left_go_by_what_answers_have_cost(room):
    room.answer(tokens=3000)
    for _ in range(2):  # its own cards cost nothing, and do not lower the mean
        room.wait(minutes=1)
        assert answer_to(room, "あと何回呼べる？") == (
            "あと約9回呼べます。今日のトークンは 30,000 のうち 3,000 を使い、残りは 27,000 です。"
        )


def test_it_answers_with_the_budget_exhausted_and_names_the_way_out(room):
    room.exhaust()
    reply = answer_to(room, "how many calls are left?")
    assert (reply.startswith("No calls are left."), reply.endswith("room in meeting mode.")) == (True, True)
    assert answer_to(room, "今何モード？") == "今は待機モードです。"


def test_it_does_not_wait_for_an_answer_that_is_running_and_stays_out_of_later_prompts(room):
    room.call()
    assert answer_to(room, "今何モード？")
    room.finish()
    room.call()
    assert "待機モードです" not in room.prompt


def test_a_mode_that_ends_says_when(room):
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(minutes=50)
    assert answer_to(room, "今何モード？") == "今は会議モードです。あと2時間10分で待機モードに戻ります。"


@pytest.mark.parametrize("restarts", [False, True])
def test_the_meeting_counts_from_its_first_words(room, restarts):
    chat(room)
    room.wait(hours=2)
    assert "始まっていない" in answer_to(room, "会議始まって何分？")
    room.wait(minutes=59, seconds=10)
    for _ in range(3):
        chat(room, lines=6)
        room.wait(minutes=7)
    if restarts:
        room.restart()
    assert answer_to(room, "会議始まって何分？") == "会議は13:00に始まり、24分たちました。"
