"""`briefing.yaml` as types."""

from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.values import Count, Percent, Word, WordList

Share = Annotated[float, {"minimum": 0, "maximum": 40}]


@dataclass(frozen=True, slots=True)
class ChoosingRules:
    similarity: Percent
    unsure_similarity: Percent
    persona_percent: Share
    exchanges_percent: Share
    back_channels: WordList
    corrections: WordList
    discussions: WordList


@dataclass(frozen=True, slots=True)
class ReadingRules:
    at_once_in: tuple[Mode, ...]
    side_by_side: Annotated[int, {"minimum": 1, "maximum": 16}]


@dataclass(frozen=True, slots=True)
class Instructions:
    citing: Word
    not_in_talk: Word
    notes: Word
    reading_again: Word
    minutes: Word


@dataclass(frozen=True, slots=True)
class BriefingRules:
    fewest_lines: Count
    choosing: ChoosingRules
    reading: ReadingRules
    instructions: Instructions
