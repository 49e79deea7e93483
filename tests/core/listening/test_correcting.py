from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.recall.meeting import without_calls
from jarvis_fsm.model.memory import TimeSpan
from tests.support.room import START

CORRECTION = "ジャービス、それ違うよ。1,200円だよ"


def found(room, word):
    return room.store.find([[word]], TimeSpan(START, room.now + timedelta(seconds=1)), 5)


def corrected(room, words=CORRECTION):
    room.answer("ジャービス、単価を教えて", answer="単価は980円です。")
    room.wait(seconds=5)
    room.hear(words)


@pytest.mark.parametrize(("seconds", "retraction"), [(120, "wrong"), (121, None)])
def test_it_marks_a_recent_answer_and_costs_nothing(room, seconds, retraction):
    room.answer(tokens=1000)
    room.wait(seconds=seconds)
    room.hear(CORRECTION)
    assert ([fire.retraction for fire in room.fires], len(room.prompts), room.spent) == (
        [retraction],
        1,
        1000,
    )


def test_the_next_prompt_has_the_correction_and_not_the_wrong_answer(room):
    corrected(room)
    room.wait(seconds=30)
    room.hear("ジャービス、単価の10個分はいくら？")
    assert "1,200円" in room.prompt
    assert "980" not in room.prompt


def test_search_finds_the_correction_and_not_the_wrong_answer(room):
    room.answer("ジャービス、単価を教えて", answer="単価は980円です。")
    assert found(room, "980")
    room.hear(CORRECTION)
    assert (bool(found(room, "1200")), found(room, "980")) == (True, [])


def test_minutes_and_notes_read_the_correction_as_talk(room):
    corrected(room)
    room.hear("ジャービス、誤反応")
    lines = [room.store.line(number) for number in (1, 2, 3)]
    assert [line.id for line in without_calls(room.orchestrator._context, lines)] == [2]


@pytest.mark.parametrize(("words", "teaches"), [(CORRECTION, False), ("ジャービス、誤反応", True)])
def test_only_a_false_fire_is_logged_noticed_and_learned_from(room, words, teaches):
    for _ in range(6):
        corrected(room, words)
        room.wait(seconds=20)
    assert bool(room.store.false_fires()) is teaches
    assert ("suggest_learning" in str(room.records("notice"))) is teaches
    assert bool(room.records("rule_learned")) is teaches


def test_with_no_answer_it_does_nothing(room):
    room.hear(CORRECTION)
    assert room.fires == []


def test_a_blocked_call_is_not_marked(room):
    room.exhaust()
    room.hear(CORRECTION)
    assert room.states == ["posted", "blocked"]


@pytest.mark.parametrize("words", ["それ違うよ。1,200円だよ", CORRECTION])
def test_it_may_follow_a_bare_name(room, words):
    corrected(room, "ジャービス")
    room.hear(words)
    assert [(fire.state, fire.retraction) for fire in room.fires] == [
        ("retracted", "wrong"),
        ("ignored", None),
    ]


def test_undo_restores_the_answer(room):
    corrected(room)
    room.send(events.Undo(1))
    assert room.states == ["posted"]
