"""Time is when it was said. Speech from the record is stored, and changes nothing in the present."""

from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.effects import ArrivedExpired
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.model.talk import Origin
from jarvis_fsm.model.verdict import Retraction

DAY = 24 * 3600
ORIGINS = pytest.mark.parametrize("origin", [Origin.RECORDING, Origin.LIVE_TEXT])


def feed(room, *texts, days=7, origin=Origin.RECORDING):
    """An old transcript, with five seconds between its lines. Any call in it is answered."""
    for index, text in enumerate(texts):
        room.hear(text, ago=days * DAY - 5 * index, origin=origin)
        if room.orchestrator.fires.open(FireState.RUNNING):
            room.finish(f"{text}への昔の答え")


def talk_of(prompt):
    return prompt.partition("<talk>")[2].partition("</talk>")[0]


def stored(room):
    return [line.utterance.text for line in room.store.lines_between(LONG_AGO, room.now + timedelta(days=1))]


@ORIGINS
def test_old_commands_are_stored_and_not_obeyed(room, origin):
    feed(room, "ジャービス、会議モード", "ジャービス、一時停止", "続きです", origin=origin)
    assert (room.mode, room.orchestrator.paused, len(stored(room))) == (Mode.STANDBY, False, 3)


@ORIGINS
def test_last_months_transcript_changes_nothing_in_the_next_calls_talk(room, origin):
    room.hear("予算は300万円です", speaker="田中")
    room.wait(seconds=5)
    room.answer("ジャービス、高いと思う？", answer="今の答え")
    before = talk_of(room.prompt)
    feed(
        room,
        *(f"先月の話{index}です" for index in range(100)),
        "ジャービス、昔の質問です",
        days=25,
        origin=origin,
    )
    room.wait(seconds=5)
    room.call()
    assert talk_of(room.prompt) == before + "ジャービス、高いと思う？\n"
    assert "A: 今の答え\n</earlier>" in room.prompt


@pytest.mark.parametrize(("minutes", "sent"), [(14, True), (15, False), (7 * 24 * 60, False)])
def test_the_talk_of_a_prompt_ends_at_a_gap(room, minutes, sent):
    room.set("rules.recall.scope", "off")
    room.hear("前の話です")
    room.wait(minutes=minutes)
    room.call()
    assert ("<talk>" in room.prompt) is sent


def test_an_old_call_is_answered_from_its_own_time(room):
    room.hear("今日の話です")
    feed(room, "先週の話です", "ジャービス、どう思う？")
    assert ("先週の話" in room.prompt, "今日の話" in room.prompt) == (True, False)


def test_an_old_line_neither_joins_nor_ends_a_waiting_call(room):
    room.hear("ジャービス")
    feed(room, "資料を送ってください", "ジャービスって便利")
    room.hear("天気を教えて")
    assert (room.fires[0].request, room.fires[0].state) == ("天気を教えて", FireState.RUNNING)


def test_an_old_retraction_takes_back_its_own_call_and_teaches_nothing(room):
    room.answer()
    feed(room, "ジャービス、昔の質問です", "ジャービス、呼んでない")
    assert [(fire.state, fire.retraction) for fire in room.fires] == [
        (FireState.POSTED, None),
        (FireState.RETRACTED, Retraction.UNCONFIRMED),
    ]


def test_a_live_retraction_takes_back_the_live_call_whatever_arrived_since(room):
    room.answer()
    feed(room, "ジャービス、昔の質問です")
    room.hear("ジャービス、呼んでない")
    assert room.states == [FireState.RETRACTED, FireState.POSTED]


def test_an_old_call_does_not_extend_the_mode(room):
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(hours=2, minutes=55)
    feed(room, "ジャービス、昔の質問です")
    room.wait(minutes=5)
    assert room.mode is Mode.STANDBY


@ORIGINS
def test_a_transcript_fed_twice_is_kept_and_answered_once(room, origin):
    for _ in range(2):
        feed(room, "はい", "はい", "ジャービス、昔の質問です", origin=origin)
    assert (stored(room), len(room.fires)) == (["はい", "はい", "ジャービス、昔の質問です"], 1)


def test_two_people_may_say_the_same_at_once(room):
    for speaker in ("田中", "鈴木"):
        room.hear("はい", ago=60, origin=Origin.RECORDING, speaker=speaker)
    assert stored(room) == ["はい", "はい"]


def test_a_line_with_a_wrong_date_does_not_split_the_minutes(room):
    room.hear("前半の話です")
    room.hear("日付の違う話です", ago=365 * DAY, origin=Origin.LIVE_TEXT)
    room.wait(minutes=1)
    room.hear("後半の話です")
    room.send(events.WriteMinutes())
    assert ("前半の話" in room.prompt, "後半の話" in room.prompt) == (True, True)


def test_lines_that_arrive_out_of_order_are_sent_and_paged_in_order(room):
    for text, ago in (("三番目です", 10), ("一番目です", 30), ("二番目です", 20)):
        room.hear(text, ago=ago, origin=Origin.LIVE_TEXT)
    room.send(events.WriteMinutes())
    assert "一番目です\n二番目です\n三番目です" in room.prompt
    page = room.store.last_lines_between(LONG_AGO, room.now, 5, before_id=1)
    assert [line.utterance.text for line in page] == ["一番目です", "二番目です"]


@pytest.mark.parametrize(("days", "warned"), [(30, False), (40, True)])
def test_talk_that_has_already_expired_is_pointed_out(room, days, warned):
    feed(room, "昔の話です", days=days)
    assert (ArrivedExpired() in room.effects) is warned
