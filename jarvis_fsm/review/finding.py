"""A finding: its schema, whether it is a real fault, and whether two are worded alike."""

import posixpath
import re
from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal, get_args

from jarvis_fsm.hearing.terms import phrases
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.text import well_formed, without_controls
from jarvis_fsm.review.settings import Role, Rules

_LINE_NUMBER = re.compile(r"(?:\blines? |:)\d+(?:-\d+)?|\d+ ?行目?", re.IGNORECASE)
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_STEM = 6  # letters
_JSON_TYPES = {int: "integer", bool: "boolean"}


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    persona: Role
    category: str
    slug: str
    file: str
    line: int
    line_source: Literal["source"]  # the reviewer's word that `line` is not a line of the diff
    severity: Literal["Blocker", "Factual", "Suggestion", "Question"]
    justification: Literal["Reachable", "Precedent", "Asymmetric", "Historical"]
    confidence: Literal["high", "medium", "low"]
    blast: Literal["Local", "Module", "Cross-service", "Data layer"]
    failure_mode: str
    mitigation: str
    # A reviewer may leave out any of the rest, which is then None.
    evidence: str | None = None
    is_race: bool | None = None
    drop_signal: str | None = None  # "" if none applies
    repeats: str | None = None  # an earlier finding's label, or "" if this one is new

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Finding":
        """From a record that fits the schema. An optional field of another type counts as left out."""
        given = {name: record[name] for name in _REQUIRED} | {
            name: record[name] for name, kind in _OPTIONAL.items() if isinstance(record.get(name), kind)
        }
        plain = {name: storable(value) if isinstance(value, str) else value for name, value in given.items()}
        return read_as(cls, plain | {"file": posixpath.normpath(plain["file"])})

    @property
    def uses_tables(self) -> bool:
        """Whether its reviewer went by the rules' tables. If not, `category` is a word of the reviewer's own."""
        return self.drop_signal is not None

    @property
    def is_real(self) -> bool:
        """Anything else is hygiene."""
        return self.severity in ("Blocker", "Factual") and self.justification in ("Reachable", "Asymmetric")


_REQUIRED = {field.name: field.type for field in fields(Finding) if field.default is MISSING}
_OPTIONAL = {field.name: get_args(field.type)[0] for field in fields(Finding) if field.default is None}


def storable(text: str) -> str:
    return well_formed(text).replace("\0", "")


def flat(text: str) -> str:
    """A model's text as one line, which can neither drive a terminal nor pass for a line of Jarvis's own."""
    return " ".join(without_controls(" ".join(text.split())).split())


def schema(*, strict: bool, rules: Rules | None = None) -> dict[str, Any]:
    """The API wants a closed schema. A reply is not thrown away for one field too many, or an optional one too few."""

    def whole(properties: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": not strict,
        }

    kinds: dict[str, Any] = _REQUIRED | (_OPTIONAL if strict else {})
    choices = {name: list(get_args(kind)) for name, kind in kinds.items()}
    if strict and rules:
        choices["category"] = [category.id for category in rules.categories]
        choices["drop_signal"] = ["", *(signal.id for signal in rules.drop_signals)]
    properties = {
        name: {"type": _JSON_TYPES.get(kind, "string")}
        | ({"enum": list(dict.fromkeys(choices[name]))} if choices[name] else {})
        for name, kind in kinds.items()
    }
    prose = {"prose": {"type": "string"}} if strict else {}  # first, so that the list follows from it
    return whole(prose | {"findings": {"type": "array", "items": whole(properties)}})


def same_fault(one: Finding, other: Finding, rules: Rules) -> bool:
    """By file and failure mode, since every fix moves the lines and a reviewer renames freely."""
    first, second = _words(one.failure_mode, rules), _words(other.failure_mode, rules)
    figures = [{word for word in words if word.isdecimal()} for words in (first, second)]
    if one.file != other.file or (
        all(figures) and figures[0] != figures[1]
    ):  # "returns 404" is not "returns 500"
        return False
    return 200 * len(first & second) >= rules.same_fault_percent * (len(first) + len(second))


def _words(text: str, rules: Rules) -> set[str]:
    words = " ".join(phrases(_LINE_NUMBER.sub(" ", text))).split()
    return {_ENDING.sub("", word)[:_STEM] for word in words if word not in rules.unimportant_words.words}
