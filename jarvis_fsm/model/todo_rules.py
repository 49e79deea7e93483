"""`todos.yaml` as types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.values import Amount, Count, Word, WordList

Ahead = Mapping[str, Annotated[int, {"minimum": 0, "maximum": 100}]]


@dataclass(frozen=True, slots=True)
class LayoutRules:
    headings: WordList
    beside_headings: WordList
    other_headings: WordList
    nothing: WordList
    beside_nothing: WordList


@dataclass(frozen=True, slots=True)
class Labels:
    text: WordList
    owner: WordList
    due: WordList
    state: WordList
    remark: WordList


@dataclass(frozen=True, slots=True)
class PeopleRules:
    honorifics: WordList
    groups: WordList
    everyone: WordList
    acts: WordList
    not_names: WordList


@dataclass(frozen=True, slots=True)
class DeadlineRules:
    words: WordList
    joiners: WordList
    before: WordList
    after: WordList
    days_ahead: Ahead
    weeks_ahead: Ahead
    months_ahead: Ahead
    month_ends: WordList
    unclear: WordList


@dataclass(frozen=True, slots=True)
class AskingRules:
    words: WordList
    still_open: WordList
    myself: WordList
    questions: WordList
    fillers: WordList
    most_listed: Count
    characters_sent: Amount
    instructions: Word


@dataclass(frozen=True, slots=True)
class TodoRules:
    layout: LayoutRules
    labels: Labels
    finished: WordList
    undecided: WordList
    people: PeopleRules
    deadlines: DeadlineRules
    asking: AskingRules
