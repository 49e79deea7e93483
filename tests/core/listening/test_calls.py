from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.talk import Origin


def test_a_call_walks_the_whole_machine(room):
    room.answer("ジャービス、今の話まとめて")
    assert [step.state for step in room.fire.trace] == [
        "heard",
        "filtered",
        "budget_checked",
        "running",
        "posted",
    ]
    assert (room.fire.request, room.fire.answer) == ("今の話まとめて", "回答です。")


def test_a_bare_name_fires_once_with_the_next_utterance(room):
    room.hear("ジャービス")
    room.wait(seconds=9)
    room.hear("明日の予定は")
    assert [(fire.state, fire.request) for fire in room.fires] == [("running", "明日の予定は")]
    assert [record["verdict"] for record in room.records("utterance")] == ["await", "fire"]


def test_a_bare_name_gives_up_after_ten_seconds(room):
    room.hear("ジャービス")
    room.wait(seconds=11)
    room.hear("明日の予定は")
    assert room.states == ["ignored"]


def test_the_window_stays_open_for_speech_begun_inside_it(room):
    room.hear("ジャービス")
    room.wait(seconds=9)
    room.send(events.Transcribing(room.now))
    room.wait(seconds=20)
    room.hear("明日の予定は", ago=15, seconds=5)
    assert room.states == ["running"]


def test_a_late_transcript_still_joins_by_when_the_words_were_spoken(room):
    room.hear("ジャービス", ago=30, origin=Origin.LIVE_TEXT)
    room.hear("明日の予定は", ago=27, origin=Origin.LIVE_TEXT)
    assert room.states == ["running"]


@pytest.mark.parametrize("after", ["ありがとう", "って便利だよね", "会議モード"])
def test_these_after_a_bare_name_spend_nothing(room, after):
    room.hear("ジャービス")
    room.hear(after)
    assert room.states == ["ignored"]
    assert (room.mode is Mode.MEETING) == (after == "会議モード")


def test_noise_and_filler_do_not_use_up_the_wait(room):
    room.hear("ジャービス")
    room.hear("ご視聴ありがとうございました")
    room.hear("えーと")
    room.wait(seconds=8)
    room.hear("明日の予定は")
    assert [fire.request for fire in room.fires] == ["明日の予定は"]
    assert "ご視聴" not in room.prompt


def test_an_unfinished_request_is_joined(room):
    room.hear("ジャービス、さっきの見積もりを")
    room.wait(seconds=2)
    room.hear("英語にして")
    assert [(fire.state, fire.request) for fire in room.fires] == [
        ("running", "さっきの見積もりを、英語にして")
    ]


def test_an_unfinished_request_fires_as_it_is_after_three_seconds(room):
    room.hear("ジャービス、インボイス制度について")
    room.wait(seconds=2.9)
    assert room.states == ["awaiting"]
    room.wait(seconds=0.1)
    assert room.states == ["running"]


def test_filler_alone_is_never_sent(room):
    room.hear("ジャービス、えーと")
    room.wait(seconds=3)
    assert room.states == ["ignored"]


def test_a_request_crosses_a_cut_and_fires_though_the_talk_goes_on(room):
    room.hear("それでジャービス、先月の売上", seconds=8, cut=True)
    room.send(events.Transcribing(room.now))
    room.wait(seconds=8)
    room.hear("高を調べて、それで来週の件なんですが", seconds=8, cut=True)
    assert (room.fire.state, room.fire.request) == (
        "running",
        "先月の売上高を調べて、それで来週の件なんですが",
    )


def test_the_same_call_twice_fires_once_and_different_ones_never_merge(room):
    room.answer("ジャービス、A案をまとめて")
    room.hear("チャービス A案をまとめて。")
    room.answer("ジャービス、B案をまとめて")
    room.wait(seconds=6)
    room.hear("ジャービス、A案をまとめて")
    assert room.states == ["posted", "ignored", "posted", "running"]


def test_an_answer_read_aloud_does_not_fire(room):
    room.answer(answer="続きは次のように頼めます。ジャービス、三つ目の案を詳しく説明して。")
    room.wait(seconds=10)
    room.hear("ジャービス、三つ目の案を詳しく説明して")
    assert room.states == ["posted", "ignored"]


def test_a_request_that_an_answer_suggested_does_fire(room):
    room.answer(
        answer="必要なら、来月の売上予測を地域別と商品別に分けて詳しく説明してください、と頼んでください。"
    )
    room.hear("ジャービス、来月の売上予測を地域別と商品別に分けて詳しく説明してください")
    assert room.states == ["posted", "running"]


def test_one_runs_three_wait_in_order_and_the_rest_are_missed(room):
    for _ in range(5):
        room.call()
    assert room.states == ["running", "filtered", "filtered", "filtered", "missed"]
    for _ in range(4):
        room.finish()
    assert [start.fire_id for start in room.started] == [1, 2, 3, 4]


def test_a_queued_prompt_is_made_when_its_fire_starts(room):
    room.call()
    room.call()
    room.finish("最初の答え")
    assert "最初の答え" in room.prompt


def test_an_old_call_is_missed_and_can_be_answered_by_a_click_but_only_once(room):
    room.hear("ジャービス、まとめて", ago=121)
    room.send(events.AnswerThis(1))
    assert [(fire.state, fire.parent_id) for fire in room.fires] == [("missed", None), ("running", 1)]
    assert "already" in room.refusal(events.AnswerThis(1))


def test_a_queued_call_is_missed_after_sleep(room):
    room.call()
    room.call()
    room.sleep(hours=1)
    room.finish()
    assert room.states == ["posted", "missed"]


def test_a_recording_is_answered_whatever_its_dates(room):
    room.hear("ジャービス、まとめて", ago=timedelta(days=400).total_seconds(), origin=Origin.RECORDING)
    assert room.states == ["running"]


@pytest.mark.parametrize("cause", [Cause.LOGGED_OUT, Cause.DEADLINE, Cause.CRASHED])
def test_a_failure_keeps_its_text_is_charged_and_the_same_call_then_works(room, cause):
    room.answer("ジャービス、まとめて", answer="途中まで", tokens=40, cause=cause)
    assert (room.fire.state, room.fire.answer, room.fire.problem.cause, room.spent) == (
        "failed",
        "途中まで",
        cause,
        40,
    )
    room.answer("ジャービス、まとめて")
    assert room.fire.state == "posted"


def test_an_empty_answer_is_a_failure(room):
    room.answer(answer=" \n")
    assert (room.fire.state, room.fire.problem.cause) == ("failed", Cause.EMPTY)


@pytest.mark.parametrize("text", ["明日の天気", "ジャービスって何？", "ありがとう"])
def test_whatever_is_typed_is_a_request(room, text):
    room.send(events.Typed(text))
    assert (room.fire.state, room.fire.request) == ("running", text)


def test_a_typed_command_is_obeyed(room):
    room.send(events.Typed("会議モード"))
    assert (room.mode, room.fires) == (Mode.MEETING, [])
