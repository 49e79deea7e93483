"""`facts.yaml` as types."""

from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.briefing_rules import Share
from jarvis_fsm.model.instant_rules import TaskExample
from jarvis_fsm.model.values import Count, Percent, Positive, Word, WordList


@dataclass(frozen=True, slots=True)
class SendingRules:
    share_percent: Share
    least_percent: Percent
    of_best_percent: Percent
    instructions: Word
    recalling: WordList
    most_unmatched: Annotated[int, {"minimum": 0}]


@dataclass(frozen=True, slots=True)
class KeepingRules:
    words: WordList
    noting: WordList
    endings: WordList
    before_fact: WordList
    after_fact: WordList
    particles: WordList
    not_before: WordList
    not_ending: WordList
    pointing: WordList
    stating: WordList
    promising: WordList
    own_endings: WordList


@dataclass(frozen=True, slots=True)
class RemovingRules:
    words: WordList
    padding: WordList
    latest: WordList
    numbering: WordList
    unless: WordList


@dataclass(frozen=True, slots=True)
class FactRules:
    longest_characters: Annotated[int, {"minimum": 1, "maximum": 2000}]
    most_facts: Annotated[int, {"minimum": 1, "maximum": 4000}]
    most_listed: Count
    line_before_seconds: Positive
    sending: SendingRules
    keeping: KeepingRules
    listing: WordList
    listing_around: WordList
    removing: RemovingRules
    around: WordList
    polite: WordList
    examples: tuple[TaskExample, ...]
