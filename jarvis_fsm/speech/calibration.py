"""Fitting the name's spellings and its score threshold to one voice and one microphone."""

from collections.abc import Sequence
from dataclasses import dataclass

from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.whisper import Transcription

_FEWEST_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Calibration:
    spellings: tuple[str, ...]
    accept_score: float | None  # None when the default already suits


def calibrate(judge: Judge, samples: Sequence[Transcription]) -> Calibration:
    """Find the new spellings and the threshold that would accept these samples of the name.

    The threshold only ever loosens, as far as `reject_score`. A stray cough or word among the samples is left out.
    """
    rules = judge.rules.wake.acoustic
    named = [sample for sample in samples if judge(sample.text).naming or judge.guess_name(sample.text)]
    if len(named) < _FEWEST_SAMPLES:
        raise JarvisError(
            Text(
                f"Only {len(named)} of those sounded like the name, so nothing was saved. Move closer, and say it by itself.",
                f"名前に聞こえたのは {len(named)} 回だけなので、保存しませんでした。マイクに近づき、名前だけを言ってください。",
            ),
            ErrorCode.NOTHING_HEARD,
        )
    guesses = (judge.guess_name(sample.text) for sample in named if judge(sample.text).naming is None)
    spellings = tuple(dict.fromkeys(guess.spelling for guess in guesses if guess))
    worst = min((sample.name_score for sample in named if sample.name_score is not None), default=0.0)
    wanted = round(max(worst - rules.calibration_margin, rules.reject_score), 2)
    return Calibration(spellings, wanted if wanted < rules.accept_score else None)
