import numpy as np
import pytest

from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.speech.speakers.labels import Labels
from jarvis_fsm.speech.speakers.voices import Voiceprint
from tests.support.room import START, tokyo_settings


@pytest.mark.parametrize(("seconds", "is_sure"), [(0.5, False), (2, True)])
def test_a_label_from_under_a_second_of_voice_is_a_guess(seconds, is_sure):
    said = Utterance("ジャービス", START, START, "test")
    labelled = Labels().attribute(said, Voiceprint(np.array([1.0, 0.0]), seconds), tokyo_settings())
    assert labelled.speaker
    assert labelled.sure_speaker == (labelled.speaker if is_sure else None)
