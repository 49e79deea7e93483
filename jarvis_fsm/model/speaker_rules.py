"""`speakers.yaml` as types."""

from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.values import NonNegative

Likeness = Annotated[float, {"minimum": 0, "maximum": 2}]
Seconds = Annotated[float, {"minimum": 0.3, "maximum": 30}]


@dataclass(frozen=True, slots=True)
class VoiceRules:
    same_likeness: Likeness
    noisy_seconds: NonNegative
    new_voice_seconds: NonNegative
    most: Annotated[int, {"minimum": 1, "maximum": 100}]


@dataclass(frozen=True, slots=True)
class TurnRules:
    shortest_seconds: Seconds
    compared_seconds: Seconds
    suspect_likeness: Likeness
    split_likeness: Likeness


@dataclass(frozen=True, slots=True)
class SpeakerRules:
    voices: VoiceRules
    turns: TurnRules
    head_start_seconds: tuple[Seconds, ...]
