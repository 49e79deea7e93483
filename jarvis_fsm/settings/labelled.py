"""Reading labelled lines: JSON Lines with `text` and `expect`."""

import json
from pathlib import Path
from typing import get_args

from jarvis_fsm.model.rules import Example, Expectation
from jarvis_fsm.model.text import Text, well_formed
from jarvis_fsm.model.verdict import RuleRef
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.text_file import read_text

_LARGEST_BYTES = 64 * 1024 * 1024
_LABELS = ", ".join(get_args(Expectation))
_EXPECTED = Text(
    f'expected {{"text": "…", "expect": "…"}}, where expect is one of {_LABELS}',
    f'{{"text": "…", "expect": "…"}} の形が必要です。expect は {_LABELS} のどれかです',
)


def read_labelled(path: Path) -> list[Example]:
    """A bad line is an error, since skipping it would change the score."""
    lines = enumerate(read_text(path, _LARGEST_BYTES).split("\n"), 1)
    examples = [_example(path, number, line) for number, line in lines if line.strip()]
    if not examples:
        raise FileError(str(path), 1, _EXPECTED)
    return examples


def _example(path: Path, number: int, line: str) -> Example:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not (
        isinstance(record, dict)
        and isinstance(record.get("text"), str)
        and record.get("expect") in get_args(Expectation)
    ):
        raise FileError(str(path), number, _EXPECTED)
    return Example(RuleRef("labelled", path.name, number), well_formed(record["text"]), record["expect"])
