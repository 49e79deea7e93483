"""The kinds of value that rules and config hold, each with its part of a JSON Schema."""

from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.verdict import RuleRef

Word = Annotated[str, {"minLength": 1, "pattern": r"\S"}]
Count = Annotated[int, {"minimum": 1, "maximum": 10**9}]
Amount = Annotated[int, {"minimum": 0, "maximum": 10**9}]
NonNegative = Annotated[float, {"minimum": 0, "maximum": 10**6}]
Positive = Annotated[float, {"exclusiveMinimum": 0, "maximum": 10**6}]
LogProbability = Annotated[float, {"minimum": -100, "maximum": 0}]
Percent = Annotated[float, {"minimum": 1, "maximum": 100}]


@dataclass(frozen=True, slots=True)
class WordList:
    """A YAML list of words, which remembers where it was written."""

    words: tuple[str, ...]
    ref: RuleRef
