import pytest

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.talk import Origin


@pytest.mark.parametrize(
    ("words", "window"), [("呼んでないよ", 60), ("ジャービス、誤反応", 120), ("違う", 15)]
)
@pytest.mark.parametrize(("late", "state"), [(0, "retracted"), (1, "posted")])
def test_each_kind_of_retraction_has_its_window_from_posting(room, words, window, late, state):
    room.call()
    room.wait(seconds=30)
    room.finish()
    room.wait(seconds=window + late)
    room.hear(words)
    assert room.states == [state]


def test_the_window_counts_from_when_the_words_were_spoken(room):
    room.answer()
    room.wait(seconds=90)
    room.hear("呼んでない", ago=40)
    assert room.states == ["retracted"]


@pytest.mark.parametrize(("later", "state"), [(30, "retracted"), (600, "posted")])
def test_a_recording_keeps_its_own_windows(room, later, state):
    room.hear("ジャービス、まとめて", ago=9000, origin=Origin.RECORDING)
    room.finish()
    room.hear("呼んでない", ago=9000 - later, origin=Origin.RECORDING)
    assert room.states == [state]


def test_it_takes_back_one_fire_however_often_it_is_said(room):
    room.answer()
    room.answer()
    room.hear("呼んでない")
    room.hear("呼んでないって")
    assert room.states == ["posted", "retracted"]


def test_it_spares_a_fire_spoken_after_it(room):
    room.answer()
    room.wait(seconds=10)
    room.answer()
    room.hear("呼んでない", ago=5)
    assert room.states == ["retracted", "posted"]


def test_with_nothing_to_retract_it_does_nothing_and_is_no_call(room):
    room.hear("ジャービス、黙ってて")
    assert (room.fires, room.records("utterance")[0]["verdict"]) == ([], "retract")


def test_a_run_is_killed_and_what_it_spent_is_counted_before_the_next_starts(room):
    room.call()
    room.hear("呼んでない")
    room.call()
    assert (room.stopped, room.states) == ([1], ["retracted", "filtered"])
    room.finish("途中", tokens=66, cause=Cause.STOPPED)
    assert (room.spent, room.states) == (66, ["retracted", "running"])


def test_a_queued_fire_costs_nothing(room):
    room.call()
    room.call()
    room.hear("呼んでない")
    room.finish(tokens=10)
    assert (room.states, room.spent, room.stopped) == (["posted", "retracted"], 10, [])


def test_a_retracted_answer_leaves_the_prompt_and_undo_brings_it_back(room):
    room.answer(answer="消える答え")
    room.hear("呼んでない")
    room.answer()
    assert "消える答え" not in room.prompt
    room.send(events.Undo(1))
    room.answer()
    assert "消える答え" in room.prompt


def test_a_correction_fires_and_retracts_nothing(room):
    room.answer()
    room.hear("ジャービス、違う、B案でまとめて")
    assert room.states == ["posted", "running"]
