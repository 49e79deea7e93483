import numpy as np
import pytest

from jarvis_fsm.audio.segmenter import FRAME_SAMPLES, FRAME_SECONDS, Segmenter
from tests.support.room import tokyo_settings


def segment(*stretches, early=False):
    """Each stretch is (seconds, probability) or (seconds, probability, loudness)."""
    segmenter, found = Segmenter(tokyo_settings().config.voice), []
    for seconds, probability, *loudness in stretches:
        frame = np.full(FRAME_SAMPLES, loudness[0] if loudness else probability, np.float32)
        found += filter(
            None, (segmenter.push(frame, probability) for _ in range(round(seconds / FRAME_SECONDS)))
        )
    return [speech for speech in found if early or not speech.early]


def spans(found):
    return [(round(speech.start_seconds, 1), round(speech.end_seconds, 1)) for speech in found]


def test_a_pause_ends_an_utterance_and_a_breath_does_not():
    assert spans(segment((0.96, 0), (0.96, 1), (0.32, 0), (0.96, 1), (1.6, 0), (0.96, 1), (1.6, 0))) == [
        (1.0, 3.2),
        (4.8, 5.8),
    ]


def test_it_takes_more_to_start_than_to_continue():
    assert spans(segment((0.96, 0.4), (0.32, 0.9), (0.96, 0.4), (1.6, 0))) == [(1.0, 2.2)]


def test_the_sound_just_before_and_after_is_kept():
    (speech,) = segment((3, 0), (0.96, 1), (3, 0))
    assert len(speech.samples) / 16_000 == pytest.approx(0.96 + 0.6, abs=0.04)


def test_a_click_is_dropped():
    assert segment((1, 0), (0.064, 1), (2, 0)) == []


def test_speech_with_no_pause_is_cut_at_its_quietest_point_and_nothing_is_lost():
    first, second = segment((6.4, 1), (0.128, 1, 0.01), (3.2, 1), (1.6, 0))
    assert (first.cut, second.cut) == (True, False)
    assert 6.4 < first.end_seconds == second.start_seconds < 6.528
    assert np.count_nonzero(first.samples) + np.count_nonzero(second.samples) == round(9.728 * 16_000)


def test_a_short_pause_after_enough_speech_gives_the_speech_so_far_and_the_last_has_the_final_span():
    found = segment((0.96, 1), (0.32, 0), (0.96, 1), (1.6, 0), early=True)
    assert ([speech.early for speech in found], spans(found)) == (
        [True, False],
        [(0, 2.2), (0, 2.2)],
    )
