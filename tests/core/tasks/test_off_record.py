"""「今のはオフレコで」 erases what was just said, and sends nothing."""

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.effects import TalkErased
from jarvis_fsm.core.task_examples import taker
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Origin
from jarvis_fsm.system.home import Home
from tests.support.meeting import bring_in, chat
from tests.support.wordings import called, each

SECRET = "買収額は九億円です"
STRIKE = "ジャービス、今のはオフレコで"
WORDINGS = """
今のはオフレコで|今の消しておいて|今のオフレコね|さっきのはオフレコでお願い|今の話はオフレコにして|今の発言、削除して|今のは記録しないで
今のは聞かなかったことにして|さっきの話、忘れて|今のは議事録に載せないで|今のはここだけの話で|今言ったこと消して|直前の会話を消去してください
今のは内緒で|今の、記録から消しといて|ごめん、今のはオフレコでお願いします|今の金額の話は消しておいて|九億円の件はオフレコで|今のはなかったことにして
今のはオフレコで、まだ発表前だから|さっきのやり取り、消してもらえる？|直近5分を消して|今の三分はオフレコで|最後の30秒を削除して|今のカットして
strike that|strike that from the record|that was off the record|delete the last two minutes|forget what I just said|scratch that
please erase that last bit|can you keep that off the record?|don't record that|that's just between us|you didn't hear that
"""
LOOK_ALIKES = """
オフレコの意味は？|オフレコって何？|「今のはオフレコで」を英語にして|今のスライドの赤字を消して|油性ペンの消し方を教えて|この話ってオフレコだっけ？
ログを削除するコマンドを教えて|さっきの話をまとめて|5分で忘れない暗記法を教えて|what does off the record mean?|how do I delete that branch?
remove the last item from the list|when does the strike end?|what is the difference between us and them?
"""


def talk(room):
    return [line.utterance.text for line in room.store.latest_lines(100)][::-1]


def test_its_wordings_are_taken_and_their_look_alikes_are_not(room):
    judge = room.judge
    assert [one for one in each(WORDINGS) if taker(judge, called(one)) != "off_record"] == []
    assert [one for one in each(LOOK_ALIKES) if taker(judge, called(one)) not in ("answer", "summary")] == []


@pytest.mark.parametrize(
    "text", ["ここからオフレコ", "これから話すことはオフレコで", "オフレコで", "let's go off the record"]
)
def test_what_is_yet_to_be_said_pauses_and_erases_nothing(room, text):
    room.hear(SECRET)
    room.hear(called(text))
    assert (room.paused, talk(room)[0]) == (True, SECRET)


@pytest.mark.parametrize(
    "asking",
    [
        [STRIKE],
        ["ジャービス", "今の消しておいて"],
        ["ジャービス、九億円の件はオフレコで"],
        ["ジャービス、" + "".join(f"第{number}案は九億円で、" for number in range(80)) + "今のはオフレコで"],
        ["九億円で決まりです。ジャービス、今のはオフレコで"],
    ],
)
def test_the_words_are_in_no_prompt_file_or_table_and_the_card_says_how_much_went(room, tmp_path, asking):
    room.home = Home(tmp_path)
    room.home.make_private()
    room.restart()
    chat(room)
    room.wait(minutes=3)
    room.hear(SECRET, seconds=3)
    room.wait(seconds=20)
    room.hear("それは高いですね")
    for words in asking:
        room.wait(seconds=2)
        room.hear(words)
    card = room.fire
    assert (card.state, card.tokens, room.started) == (FireState.POSTED, 0, [])
    assert card.answer == "直前25秒の発言2件と、それを使った回答を消去しました。"
    assert (len(talk(room)), room.meetings[0].lines, TalkErased() in room.effects) == (5, 5, True)
    room.wait(seconds=2)
    room.call()
    written = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*") if path.is_file())
    assert "九億" not in room.prompt + written + "".join(room.store._connection.iterdump())


def test_a_request_that_is_alone_is_never_stored_or_shown(room):
    effects = room.hear("ジャービス、九億円の件はオフレコで")
    assert ("九億" in repr(effects), talk(room)) == (False, [])
    assert "消す会話はありません" in room.fire.answer


@pytest.mark.parametrize(
    ("request_", "left", "said"),
    [
        ("今の消して", 16, "直前2分30秒の発言5件"),
        ("今の5分は消して", 11, "発言10件"),
        ("erase the last 30 seconds", 20, "Erased 1 line from the last 30 seconds"),
        ("この1時間の話を消して", 1, "10分前まで"),
    ],
)
def test_it_takes_a_stretch_or_the_length_named_and_never_more_than_ten_minutes(room, request_, left, said):
    for number in range(21):
        room.hear(f"話その{number}")
        room.wait(seconds=30)
    room.hear(called(request_))
    assert (len(talk(room)), said in room.fire.answer) == (left, True), room.fire.answer


def test_asking_again_and_again_reaches_no_further(room):
    room.hear("十一分前の話")
    room.wait(minutes=11)
    for _ in range(3):
        room.hear(STRIKE)
        room.wait(seconds=10)
    assert talk(room) == ["十一分前の話"]


def test_it_goes_ahead_of_a_full_queue_and_stops_the_calls_that_would_send_the_words(room):
    room.hear(SECRET)
    for _ in range(4):
        room.call()
    room.hear(STRIKE)
    room.finish("九億円です")
    assert (room.stopped, len(room.started)) == ([1], 1)
    assert "九億" not in repr(room.fires)


def test_it_works_with_the_budget_exhausted_and_when_typed_and_leaves_an_import_alone(room):
    room.exhaust()
    room.wait(minutes=5)
    bring_in(room, "取り込んだ話")
    room.hear(SECRET)
    room.ask("今のはオフレコで")
    assert (SECRET in talk(room), "取り込んだ話" in talk(room)) == (False, True)


def test_words_from_the_record_erase_nothing_until_a_person_says_so(room):
    room.hear(SECRET, ago=3610, origin=Origin.LIVE_TEXT)
    room.hear(STRIKE, ago=3600, origin=Origin.LIVE_TEXT)
    room.hear("その後の話")
    assert (room.fire.state, len(talk(room))) == (FireState.MISSED, 3)
    room.send(events.AnswerThis(room.fire.id))
    assert talk(room) == ["その後の話"]
