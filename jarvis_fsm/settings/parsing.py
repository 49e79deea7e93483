"""Parsing YAML into a `Document`, with errors that name the line and the cause."""

import re
from datetime import date
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarbool import ScalarBoolean

from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.document import Document, KeyPath
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.quick_parse import UnusualError, quick_parse
from jarvis_fsm.settings.yaml_limits import LimitError, check_limits

_TYPING_SLIPS = [
    (
        re.compile(r"^[ -]*\t|:\t"),
        Text("a tab; YAML needs spaces", "タブがあります。半角スペースにしてください"),
    ),
    (
        re.compile(r"^[ -]*(?:[a-z_]+:)?\u3000|^ *[a-z_]+: +\u3000"),
        Text("a full-width space; use an ordinary one", "全角スペースがあります。半角にしてください"),
    ),
    (
        re.compile(r"^[ -]*[a-z_]+："),
        Text("a full-width colon; use “:”", "全角のコロンがあります。半角の「:」にしてください"),
    ),
]


def read_document(file: str, text: str) -> Document:
    _check_typing(file, text)
    try:
        data, lines = _read(text)
    except LimitError as error:
        raise FileError(file, error.line, error.cause) from None
    except DuplicateKeyError as error:
        line = error.problem_mark.line + 1
        raise FileError(file, line, Text("this key is given twice", "同じキーが二回書かれています")) from None
    except (YAMLError, ValueError, TypeError, OverflowError) as error:
        raise _syntax_error(file, error) from None
    if data is not None and not isinstance(data, dict):
        raise FileError(file, 1, Text("expected `key: value` lines", "「キー: 値」の形で書いてください"))
    return Document(file, data or {}, lines)


def _read(text: str) -> tuple[Any, dict[KeyPath, int]]:
    """The round-trip parser is slow, but it reads all of YAML and explains a fault well."""
    try:
        return quick_parse(text)
    except UnusualError:
        check_limits(text)  # the quick parser may have given up before it reached the excess
        lines: dict[KeyPath, int] = {}
        return _plain(YAML().load(text), (), lines), lines


def _check_typing(file: str, text: str) -> None:
    """Catch what a Japanese keyboard slips in, some of which YAML would silently read as something else."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        for pattern, cause in _TYPING_SLIPS:
            if pattern.search(line):
                raise FileError(file, number, cause)


def _syntax_error(file: str, error: Exception) -> FileError:
    context, mark = getattr(error, "context", None) or "", getattr(error, "problem_mark", None)
    problem = " ".join(str(getattr(error, "problem", None) or error).split())
    if "flow" in context or "quoted" in context:  # an unclosed bracket is noticed far from where it opened
        opened = getattr(error, "context_mark", None)
        if opened and mark:
            problem += f" at line {mark.line + 1}, {context} that starts here"
            mark = opened
    return FileError(
        file, mark.line + 1 if mark else 1, Text(f"bad YAML: {problem}", f"YAML の構文エラー: {problem}")
    )


def _plain(node: Any, path: KeyPath, lines: dict[KeyPath, int]) -> Any:
    if isinstance(node, CommentedMap | CommentedSeq):
        items = list(node.items()) if isinstance(node, CommentedMap) else list(enumerate(node))
        places, values = node.lc.data or {}, {}
        for key, value in items:
            name = key if isinstance(node, CommentedSeq) else str(key)
            lines[(*path, name)] = places.get(key, [node.lc.line])[0] + 1
            values[name] = _plain(value, (*path, name), lines)
        return values if isinstance(node, CommentedMap) else list(values.values())
    if isinstance(node, date):
        return node.isoformat()
    if isinstance(node, ScalarBoolean):
        return bool(node)
    return next((kind(node) for kind in (bool, int, float, str) if isinstance(node, kind)), node)
