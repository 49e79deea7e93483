"""A finding: its schema, whether it is a real fault, and whether two are the same one."""

import posixpath
import re
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from jarvis_fsm.hearing.terms import phrases
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.review.settings import Rules

_LINE_NUMBER = re.compile(r"(?:\blines? |:)\d+(?:-\d+)?|\d+ ?行目?", re.IGNORECASE)
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_STEM = 6  # letters


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    persona: Literal["Security", "Staff", "SDET", "Spec"]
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

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Finding":
        """From a record that fits the schema."""
        texts = {field.name: well_formed(str(record[field.name])).replace("\0", "") for field in fields(cls)}
        return read_as(cls, texts | {"line": record["line"], "file": posixpath.normpath(texts["file"])})

    @property
    def is_real(self) -> bool:
        """Anything else is hygiene."""
        return self.severity in ("Blocker", "Factual") and self.justification in ("Reachable", "Asymmetric")


def schema(*, strict: bool) -> dict[str, Any]:
    """The API wants a closed schema. A reply is not thrown away for one field too many."""

    def whole(properties: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": not strict,
        }

    properties = {
        field.name: {"type": "integer" if field.type is int else "string"}
        | ({"enum": list(get_args(field.type))} if get_args(field.type) else {})
        for field in fields(Finding)
    }
    return whole({"findings": {"type": "array", "items": whole(properties)}})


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
