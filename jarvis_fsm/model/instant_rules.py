"""`off_record.yaml` and `own_state.yaml` as types, and the examples that any task's rule file may have."""

from dataclasses import dataclass

from jarvis_fsm.model.values import Positive, Word, WordList
from jarvis_fsm.model.verdict import RuleRef


@dataclass(frozen=True, slots=True)
class TaskExample:
    ref: RuleRef
    text: Word
    expect: Word  # the task that takes it, or the verdict if it is no call


@dataclass(frozen=True, slots=True)
class OffRecordRules:
    longest_minutes: Positive
    stretch_seconds: Positive
    pause_seconds: Positive
    secrecy: WordList
    reasons: WordList
    undoing: WordList
    erasing: WordList
    references: WordList
    talk: WordList
    said: WordList
    topics: WordList
    documents: WordList
    dropping: WordList
    around: WordList
    polite: WordList
    unless: WordList
    examples: tuple[TaskExample, ...]


@dataclass(frozen=True, slots=True)
class OwnStateRules:
    budget: WordList
    mode: WordList
    meeting: WordList
    around: WordList
    examples: tuple[TaskExample, ...]
