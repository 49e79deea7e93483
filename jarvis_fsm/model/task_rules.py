"""`recall.yaml` and `tasks.yaml` as types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from jarvis_fsm.model.values import Amount, Count, NonNegative, Percent, Positive, Word, WordList


@dataclass(frozen=True, slots=True)
class Related:
    asks: WordList
    finds: WordList


@dataclass(frozen=True, slots=True)
class Period:
    words: WordList
    unit: Literal["day", "week", "month"]
    back: Annotated[int, {"minimum": 0, "maximum": 1000}]


@dataclass(frozen=True, slots=True)
class LatelyRules:
    words: WordList
    minutes: WordList
    hours: WordList
    numbers: Mapping[str, Annotated[float, {"exclusiveMinimum": 0, "maximum": 1000}]]


@dataclass(frozen=True, slots=True)
class RecallRules:
    scope: Literal["all", "today", "off"]
    passages: Amount
    characters: Count
    neighbour_seconds: NonNegative
    share_percent: Percent
    referring_share_percent: Percent
    of_best_percent: Percent
    common_lines: Annotated[int, {"minimum": 1, "maximum": 1000}]
    similarity: Percent
    refers_back: WordList
    stop_words: WordList
    related: tuple[Related, ...]
    periods: tuple[Period, ...]
    lately: LatelyRules


@dataclass(frozen=True, slots=True)
class SummaryRules:
    words: WordList
    of_the_talk: WordList


@dataclass(frozen=True, slots=True)
class MinutesRules:
    words: WordList
    around: WordList
    instructions: Word


@dataclass(frozen=True, slots=True)
class LookUpRules:
    by_voice: bool
    words: WordList
    tokens_per_day: Amount
    tokens_each: Count
    turns: Annotated[int, {"minimum": 2, "maximum": 20}]
    instructions: Word


@dataclass(frozen=True, slots=True)
class TaskRules:
    meeting_gap_minutes: Positive
    summary: SummaryRules
    minutes: MinutesRules
    look_up: LookUpRules
