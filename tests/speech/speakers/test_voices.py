import numpy as np

from jarvis_fsm.speech.speakers.voices import Voices, group
from tests.support.room import changed, tokyo_settings
from tests.support.voices import voiceprint

RULES = tokyo_settings().rules.speakers.voices


def identified(*turns, rules=RULES):
    voices = Voices()
    return [voices.identify(turn, rules) for turn in turns]


def test_voices_are_numbered_as_they_first_speak():
    turns = [voiceprint(person) for person in (3, 1, 3, 2, 1)]
    assert identified(*turns) == group(turns, RULES) == [0, 1, 0, 2, 1]


def test_a_short_word_goes_to_the_nearest_voice_and_does_not_change_it():
    voices = Voices()
    for person in (0, 1):
        voices.identify(voiceprint(person), RULES)
    assert voices.identify(voiceprint(1, *range(2, 30), seconds=0.4), RULES) == 1
    assert np.array_equal(voices.known[1].vector, voiceprint(1).vector)


def test_there_are_never_more_voices_than_the_limit():
    turns, rules = [voiceprint(person) for person in range(10)], changed(RULES, "most", 3)
    assert set(identified(*turns, rules=rules)) == set(group(turns, rules)) == {0, 1, 2}


def test_hindsight_joins_two_voices_that_later_turns_show_to_be_one():
    turns = [voiceprint(0, 1, 2), voiceprint(0, 3, 4), *[voiceprint(0, 1, 2, 3, 4)] * 4]
    assert identified(*turns)[:2] == [0, 1]
    assert group(turns, RULES) == [0] * 6


def test_no_turns_are_no_voices():
    assert group([], RULES) == []


def test_a_voiceprint_cannot_leak_into_a_log():
    assert repr(voiceprint(0)) == "Voiceprint(seconds=4)"
