"""Cutting sound into utterances. The segmenter is given each frame with its probability of speech, so it needs no clock or model."""

from dataclasses import dataclass, replace

import numpy as np

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.model.config import VoiceConfig

FRAME_SAMPLES = 512
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE

# The cut is placed in this last part of a long utterance. It should find a sentence's end, since Whisper may drop half a sentence after one.
_CUT_SEARCH_SHARE = 0.7
_CUT_WINDOW_FRAMES = 4  # longer than the closure of a consonant


@dataclass(frozen=True, slots=True)
class Speech:
    """The sound of one utterance. Times are seconds from the first frame, and leave out the quiet at each end of `samples`."""

    samples: Samples
    start_seconds: float
    end_seconds: float
    cut: bool
    early: bool = False  # the pause is still short, and the speech may go on


class Segmenter:
    def __init__(self, config: VoiceConfig) -> None:
        self.config = config
        self._frames: list[Samples] = []
        self._voiced: list[bool] = []
        self._count = 0
        self._began: int | None = None  # the first frame of the speech in progress
        self._quiet = 0

    @property
    def position_seconds(self) -> float:
        return self._count * FRAME_SECONDS

    @property
    def speaking_since_seconds(self) -> float | None:
        return None if self._began is None else self._began * FRAME_SECONDS

    @property
    def in_pause(self) -> bool:
        return self._quiet > 0

    @property
    def _long_enough(self) -> bool:
        return sum(self._voiced) >= _frames(self.config.shortest_seconds)

    def push(self, frame: Samples, probability: float) -> Speech | None:
        config = self.config
        voiced = probability >= (
            config.start_probability if self._began is None else config.continue_probability
        )
        self._frames.append(frame)
        self._voiced.append(voiced)
        self._count += 1
        self._quiet = 0 if voiced else self._quiet + 1
        if self._began is None and not voiced:
            self._drop(len(self._frames) - _frames(config.pre_roll_seconds))
            return None
        if self._began is None:
            self._began = self._count - 1
        if self._quiet >= _frames(config.pause_seconds):
            return self.flush()
        if self._quiet == _frames(config.early_seconds) and sum(self._voiced) >= _frames(
            config.early_after_seconds
        ):
            return replace(
                self._speech(self._began, self._count - self._quiet, len(self._frames), cut=False), early=True
            )
        if self._count - self._began >= _frames(config.longest_seconds) and voiced:
            return self._cut()
        return None

    def so_far(self) -> Speech:
        """The speech in progress, which goes on."""
        assert self._began is not None
        return self._speech(self._began, self._count - self._quiet, len(self._frames), cut=False)

    def flush(self) -> Speech | None:
        """End the speech in progress."""
        if self._began is None:
            return None
        kept = len(self._frames) - max(0, self._quiet - _frames(self.config.pre_roll_seconds))
        speech = self._speech(self._began, self._count - self._quiet, kept, cut=False)
        long_enough = self._long_enough
        self._began = None
        self._drop(kept)
        return speech if long_enough else None

    def _cut(self) -> Speech:
        assert self._began is not None
        searched = round((self._count - self._began) * _CUT_SEARCH_SHARE)
        energy = np.square(self._frames[-searched:]).mean(axis=1)
        quietest = int(np.convolve(energy, np.ones(_CUT_WINDOW_FRAMES), mode="valid").argmin())
        left = searched - quietest - _CUT_WINDOW_FRAMES // 2
        kept = len(self._frames) - left
        speech = self._speech(self._began, self._count - left, kept, cut=True)
        self._began = self._count - left
        self._drop(kept)
        return speech

    def _speech(self, first: int, last: int, frames: int, *, cut: bool) -> Speech:
        return Speech(np.concatenate(self._frames[:frames]), first * FRAME_SECONDS, last * FRAME_SECONDS, cut)

    def _drop(self, frames: int) -> None:
        if frames > 0:
            del self._frames[:frames], self._voiced[:frames]


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)
