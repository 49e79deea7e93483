"""Timing a model on a bundled call."""

import time
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.speech.machine import has_idle_cores
from jarvis_fsm.speech.whisper import MOST_THREADS, Whisper

_CALL = Path(__file__).with_suffix(".ogg")
_MOST_PASSES = 3
_ENOUGH_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Lap:
    seconds: float
    speech_seconds: float
    text: str


def is_fair_moment(config: SpeechConfig) -> bool:
    """Whether a timing now would measure the machine, and not what else it is doing."""
    return has_idle_cores(config.threads or MOST_THREADS)


def time_model(config: SpeechConfig, judge: Judge) -> Lap:
    """The quickest of a few passes, of which a slow machine is spared all but the first."""
    from jarvis_fsm.audio.recording import Recording  # slow to import

    samples = np.concatenate(list(Recording(_CALL).blocks()))
    passes: list[float] = []
    with closing(Whisper(replace(config, language="ja", careful=False))) as whisper:
        whisper.start()
        while len(passes) < _MOST_PASSES and sum(passes) < _ENOUGH_SECONDS:
            began = time.perf_counter()
            text = whisper.transcribe(samples, judge).text
            passes.append(time.perf_counter() - began)
    return Lap(min(passes), len(samples) / SAMPLE_RATE, text)
