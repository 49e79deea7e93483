"""`vocabulary.yaml` as types."""

from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.values import Amount, LogProbability, Percent, Word


@dataclass(frozen=True, slots=True)
class Term:
    write: Word
    heard: Annotated[tuple[Word, ...], {"format": "one-name"}] = ()


@dataclass(frozen=True, slots=True)
class TermAcousticRules:
    suspects: Amount
    suspect_similarity: Percent
    accept_score: LogProbability


@dataclass(frozen=True, slots=True)
class VocabularyRules:
    acoustic: TermAcousticRules
    # Deleting the last entry leaves the key with no value.
    words: Annotated[tuple[Term, ...], {"type": ["array", "null"]}]
