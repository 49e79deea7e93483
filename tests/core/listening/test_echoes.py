from jarvis_fsm.core import events
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Origin, Utterance

ANSWER = "会議では、ジャービス、議題をまとめて、と呼びかけてください。要点を三つに整理します。"


def on(room, source, text):
    room.send(events.Heard(Utterance(text, room.now, room.now, source, Origin.MICROPHONE)))


def talk(room):
    return [line.utterance.text for line in room.store.latest_lines(100)][::-1]


def test_its_own_voice_neither_fires_nor_enters_the_transcript_but_a_new_call_does(room):
    room.answer(answer=ANSWER)
    room.send(events.Speaking(ANSWER))
    room.hear("チャービス機体をまとめて")
    room.hear("ジャービス、明日の天気は?")
    assert ([fire.request for fire in room.fires][1:], len(talk(room))) == (["明日の天気は?"], 2)


def test_not_you_is_heard_over_its_voice(room):
    room.answer(answer=ANSWER)
    room.send(events.Speaking(ANSWER))
    room.hear("と呼びかけてください。要点を三つに、呼んでないよ")
    assert room.states == [FireState.RETRACTED]


def test_speech_on_both_inputs_is_kept_once_and_fires_once(room):
    room.set("config.microphone.second_device", "loopback")
    for first, second in (
        ("予算は300万円です", "予算は300万円です。"),
        ("ジャービス、予定を教えて", "チャービス、料亭を教えて"),
    ):
        on(room, "mic", first)
        on(room, "loopback", second)
        room.wait(seconds=10)
    assert (talk(room), len(room.fires)) == (["予算は300万円です", "ジャービス、予定を教えて"], 1)


def test_different_talk_on_the_two_is_kept_and_so_is_the_clear_copy_of_a_garbled_call(room):
    room.set("config.microphone.second_device", "loopback")
    on(room, "mic", "予算は300万円です")
    on(room, "loopback", "納期は来週になります")
    on(room, "mic", "サービス、明日の予定を教えて")
    on(room, "loopback", "ジャービス、明日の予定を教えて")
    assert (len(talk(room)), room.states) == (4, [FireState.RUNNING])
