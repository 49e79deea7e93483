"""From an utterance's sound to its turns, each with a voiceprint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.model.config import Settings, SpeakersConfig
from jarvis_fsm.model.speaker_rules import SpeakerRules
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.speakers.checkpoint import Array
from jarvis_fsm.speech.speakers.features import HOP_SAMPLES, log_mel
from jarvis_fsm.speech.speakers.network import STRIDE, Network
from jarvis_fsm.speech.speakers.voices import Voiceprint
from jarvis_fsm.speech.speakers.weights import find_weights
from jarvis_fsm.system.blas import ONE_CORE

_FRAME_SAMPLES = HOP_SAMPLES * STRIDE
_FRAME_RATE = SAMPLE_RATE / _FRAME_SAMPLES
_LEAST_SAMPLES = 5 * _FRAME_SAMPLES
_STEP_FRAMES = 5  # between the points that are tried
_NUDGE_FRAMES = 25  # how far a split may move to fall in a pause
_PAUSE_FRAMES = 10


@dataclass(frozen=True, slots=True)
class Turn:
    """One person's speech. It has no voiceprint when speakers are off, or the model has failed."""

    speech: Speech
    voiceprint: Voiceprint | None = None


def main_voice(turns: Sequence[Turn]) -> Voiceprint | None:
    """For turns that stay in one line: the voiceprint of the longest."""
    return max(turns, key=lambda turn: len(turn.speech.samples)).voiceprint


class SpeakerModel:
    """Never raises, so that Jarvis goes on hearing whatever happens here. `problem` says what has gone wrong."""

    def __init__(self, config: SpeakersConfig) -> None:
        self.config = config
        self.problem: Text | None = None
        self._network: Network | None = None
        self._path: Path | None = None
        try:
            self._path = find_weights(config)
        except JarvisError as error:
            self.problem = error.text

    @property
    def is_on(self) -> bool:
        return self._path is not None

    def load(self) -> Network | None:
        if self._path and not self._network:
            try:
                self._network = Network(self._path)
            except Exception as error:
                self.problem = _failed(self._path, error)
        return self._network

    def turns(self, speech: Speech, settings: Settings, *, split: bool = True) -> list[Turn]:
        if self._path is None or len(speech.samples) < _LEAST_SAMPLES or not (network := self.load()):
            return [Turn(speech)]
        try:
            with ONE_CORE.only():
                splitter = _Splitter(network, settings.rules.speakers)
                lead = min(speech.start_seconds, settings.config.voice.pre_roll_seconds)
                turns = splitter.turns(speech, lead, split=split)
        except Exception as error:
            self.problem = _failed(self._path, error)
            return [Turn(speech)]
        self.problem = None
        return turns


class _Splitter:
    def __init__(self, network: Network, rules: SpeakerRules) -> None:
        self._network, self._rules = network, rules

    def turns(self, speech: Speech, lead_seconds: float, *, split: bool) -> list[Turn]:
        """`lead_seconds` is the quiet with which the samples begin."""
        seconds = speech.end_seconds - speech.start_seconds
        frames = self._network.frames(log_mel(speech.samples))
        voiced = range(
            round(lead_seconds * _FRAME_RATE), min(len(frames), round((lead_seconds + seconds) * _FRAME_RATE))
        )
        if not split or (change := self._change(speech.samples, frames, voiced)) is None:
            return [Turn(speech, Voiceprint(self._network.pool(frames), seconds))]
        at, sample = speech.start_seconds - lead_seconds + change / _FRAME_RATE, change * _FRAME_SAMPLES
        before = replace(speech, samples=speech.samples[:sample], end_seconds=at, cut=False)
        after = replace(speech, samples=speech.samples[sample:], start_seconds=at)
        return [*self.turns(before, lead_seconds, split=True), *self.turns(after, 0, split=True)]

    def _change(self, samples: Samples, frames: Array, voiced: range) -> int | None:
        """The frame at which another person begins to speak, if one does."""
        rules = self._rules.turns
        shortest, reach = (
            round(rules.shortest_seconds * _FRAME_RATE),
            round(rules.compared_seconds * _FRAME_RATE),
        )
        points = voiced[shortest:-shortest]
        if not points:
            return None

        def sides(point: int) -> tuple[slice, slice]:
            return slice(max(0, point - reach), point), slice(point, point + reach)

        likeness, point = min(
            (self._likeness(*(frames[side] for side in sides(point))), point)
            for point in points[::_STEP_FRAMES]
        )
        if likeness >= rules.suspect_likeness:
            return None
        point = _quietest(
            samples, range(max(points.start, point - _NUDGE_FRAMES), min(points.stop, point + _NUDGE_FRAMES))
        )
        # Each frame has been coloured by the whole clip, so the two sides are heard again apart.
        sounds = (samples[side.start * _FRAME_SAMPLES : side.stop * _FRAME_SAMPLES] for side in sides(point))
        apart = (self._network.frames(log_mel(sound)) for sound in sounds)
        return point if self._likeness(*apart) < rules.split_likeness else None

    def _likeness(self, *sides: Array) -> float:
        one, other = (Voiceprint(self._network.pool(side), len(side) / _FRAME_RATE) for side in sides)
        return one.likeness(other, self._rules.voices)


def _quietest(samples: Samples, among: range) -> int:
    half = _PAUSE_FRAMES // 2 * _FRAME_SAMPLES
    return min(
        among, key=lambda frame: float(np.diff(samples[frame * _FRAME_SAMPLES - half :][: 2 * half]).std())
    )


def _failed(path: Path, error: Exception) -> Text:
    cause = f"{type(error).__name__}: {error}"
    return Text(
        f"The speaker model {path} failed, so lines get no speaker ({cause}). Check speakers.model, or reinstall the `speakers` extra.",
        f"話者モデル {path} が動かないため、話者は付きません（{cause}）。speakers.model を確認するか、`speakers` エクストラを入れ直してください。",
    )
