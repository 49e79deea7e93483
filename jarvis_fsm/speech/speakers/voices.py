"""Grouping voiceprints into voices: one at a time as a meeting goes on, or all at once for an import."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from jarvis_fsm.model.speaker_rules import VoiceRules
from jarvis_fsm.speech.speakers.checkpoint import Array

_REGROUPINGS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Voiceprint:
    """How some speech sounds. The sum of two is that of both together."""

    vector: Array = field(repr=False)  # of unit length
    seconds: float

    def __add__(self, other: "Voiceprint") -> "Voiceprint":
        total = self.vector * self.seconds + other.vector * other.seconds
        return Voiceprint(total / np.linalg.norm(total), self.seconds + other.seconds)

    def likeness(self, other: "Voiceprint", rules: VoiceRules) -> float:
        """The cosine, over what one voice would reach with so little speech."""
        own, others = (one.seconds / (one.seconds + rules.noisy_seconds) for one in (self, other))
        return float(self.vector @ other.vector / np.sqrt(own * others))


class Voices:
    """The voices heard so far, numbered from 0 in the order that they first spoke. A number never changes."""

    def __init__(self) -> None:
        self.known: list[Voiceprint] = []

    def identify(self, heard: Voiceprint, rules: VoiceRules) -> int:
        if self.known:
            nearest = _nearest(heard, self.known, rules)
            if heard.likeness(self.known[nearest], rules) >= rules.same_likeness:
                self.known[nearest] += heard
                return nearest
            if heard.seconds < rules.new_voice_seconds or len(self.known) >= rules.most:
                return nearest
        self.known.append(heard)
        return len(self.known) - 1


def group(turns: Sequence[Voiceprint], rules: VoiceRules) -> list[int]:
    """Each turn's voice, with hindsight: voices that prove to be one are joined, and every turn chooses again."""
    voices = Voices()
    for turn in sorted(turns, key=lambda turn: -turn.seconds):  # the surest first
        voices.identify(turn, replace(rules, most=2 * rules.most))
    known, choices = voices.known, []
    for _ in range(_REGROUPINGS):
        known = _joined(known, rules)
        choices = [_nearest(turn, known, rules) for turn in turns]
        totals: dict[int, Voiceprint] = {}
        for choice, turn in zip(choices, turns, strict=True):
            totals[choice] = totals[choice] + turn if choice in totals else turn
        known = list(totals.values())
    numbers = {choice: number for number, choice in enumerate(dict.fromkeys(choices))}
    return [numbers[choice] for choice in choices]


def _nearest(heard: Voiceprint, known: Sequence[Voiceprint], rules: VoiceRules) -> int:
    return max(range(len(known)), key=lambda number: heard.likeness(known[number], rules))


def _joined(known: list[Voiceprint], rules: VoiceRules) -> list[Voiceprint]:
    while len(known) > 1:
        one, other = max(combinations(known, 2), key=lambda pair: pair[0].likeness(pair[1], rules))
        if one.likeness(other, rules) < rules.same_likeness and len(known) <= rules.most:
            break
        known = [*(voice for voice in known if voice not in (one, other)), one + other]
    return known
