import pytest

from jarvis_fsm.model.talk import Origin


def test_a_bare_name_waits_for_its_speaker_through_other_talk(room):
    room.hear("ジャービス", speaker="田中")
    room.wait(seconds=2)
    room.hear("資料を送ってください", speaker="鈴木")
    assert room.states == ["awaiting"]
    room.wait(seconds=7)
    room.hear("論点を挙げて", speaker="田中")
    assert (room.states, room.fire.request) == (["running"], "論点を挙げて")
    assert (room.store.line(2).verdict, room.store.line(2).fire_id) == ("ignore", None)


def test_other_talk_does_not_make_the_wait_longer(room):
    room.hear("ジャービス", speaker="田中")
    room.wait(seconds=9)
    room.hear("資料を送ってください", speaker="鈴木")
    room.wait(seconds=2)
    assert (room.states, room.prompts) == (["ignored"], [])


def test_an_unfinished_request_is_finished_by_its_speaker(room):
    room.hear("ジャービス、来期の", speaker="田中")
    room.hear("そうですね", speaker="鈴木")
    room.hear("予算を教えて", speaker="田中")
    assert room.fire.request == "来期の、予算を教えて"


def test_two_people_can_each_have_a_name_waiting(room):
    room.hear("ジャービス", speaker="田中")
    room.wait(seconds=1)
    room.hear("ジャービス", speaker="鈴木")
    room.hear("予算を教えて", speaker="田中")
    room.hear("納期を教えて", speaker="鈴木")
    assert [(fire.speaker, fire.request) for fire in room.fires] == [
        ("田中", "予算を教えて"),
        ("鈴木", "納期を教えて"),
    ]


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ({}, {"speaker": "話者2"}),
        ({"speaker": "話者1"}, {}),
        ({"speaker": "話者1", "speaker_guessed": True}, {"speaker": "話者2"}),
        ({"speaker": "話者1"}, {"speaker": "話者2", "speaker_guessed": True}),
    ],
)
def test_a_missing_or_guessed_speaker_loses_no_call(room, name, rest):
    room.hear("ジャービス", **name)
    room.hear("予算を教えて", **rest)
    assert room.states == ["running"]


def test_in_a_recording_anyone_s_later_line_ends_a_wait_that_has_run_out(room):
    room.hear("ジャービス", ago=900, origin=Origin.RECORDING, speaker="田中")
    room.hear("次の議題です", ago=880, origin=Origin.RECORDING, speaker="鈴木")
    assert room.states == ["ignored"]


def test_the_wait_keeps_its_speaker_across_a_restart(room):
    room.hear("ジャービス", speaker="田中")
    room.restart()
    room.hear("資料を送ってください", speaker="鈴木")
    assert room.prompts == []
