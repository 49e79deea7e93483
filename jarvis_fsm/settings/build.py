"""One file's text to its frozen type: parse, check, fill in the defaults, and note where each rule is written."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import PurePath
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from jarvis_fsm.model.rules import NOTICE_SUBJECTS, NoticeRule
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.values import WordList
from jarvis_fsm.model.verdict import RuleRef
from jarvis_fsm.settings.document import Document, KeyPath, parse
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.quick_check import surely_fits
from jarvis_fsm.settings.schema import schema_of

T = TypeVar("T")


def build(kind: type[T], file: str, text: str, default_text: str, name: str | None = None) -> T:
    """`name` replaces `{name}`. The file that defines the names takes its own first one."""
    document, default = parse(file, text), parse(file, default_text)
    if text != default_text and not surely_fits(document.data, schema := schema_of(kind)):
        from jarvis_fsm.settings.validate import validate  # jsonschema is slow to import

        validate(document, schema)
    data = _merged(default.data, document.data)
    if name := data["names"][0] if "names" in data else name:
        data = _named(data, name)
    located = _Locator(document, default).locate(kind, data, (), PurePath(file).stem)
    return msgspec.convert(located, kind, strict=False)  # a schema takes 3.0 for a whole number


def _merged(default: Any, given: Any) -> Any:
    if isinstance(default, dict) and isinstance(given, dict):
        return default | {key: _merged(default.get(key), value) for key, value in given.items()}
    return [] if given is None and isinstance(default, list) else given


def _named(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {key: _named(item, name) for key, item in value.items()}
    if isinstance(value, list):
        return [_named(item, name) for item in value]
    return value.replace("{name}", name) if isinstance(value, str) else value


class _Locator:
    """Adds the `ref` of every word list and every type that has one, and checks that each type is whole."""

    def __init__(self, document: Document, default: Document) -> None:
        self._document, self._default = document, default
        self._file = PurePath(document.file).name

    def locate(self, kind: Any, value: Any, path: KeyPath, rule: str) -> Any:
        if kind is str:
            return str(value)  # a command's argument may be written as a number
        if kind is WordList:
            return {"words": value, "ref": self._ref(path, rule)}
        if get_origin(kind) is tuple:
            return [
                self.locate(get_args(kind)[0], item, (*path, index), f"{rule}.{_id(item, index)}")
                for index, item in enumerate(value)
            ]
        if get_origin(kind) is Mapping:
            return {
                key: self.locate(get_args(kind)[1], item, (*path, key), f"{rule}.{key}")
                for key, item in value.items()
            }
        if not (isinstance(kind, type) and is_dataclass(kind)):
            return value
        self._check_whole(kind, value, path)
        hints = _hints(kind)
        located = {
            key: self.locate(hints[key], item, (*path, key), f"{rule}.{key}") for key, item in value.items()
        }
        return located | {key: self._ref(path, rule) for key, hint in hints.items() if hint is RuleRef}

    def _check_whole(self, kind: Any, value: dict[str, Any], path: KeyPath) -> None:
        """What a schema cannot say, since it does not know which keys the defaults supply."""
        if missing := ", ".join(name for name in _needed(kind) if name not in value):
            cause = Text(f"needs {missing}", f"{missing} が必要です")
        elif kind is NoticeRule and value.get("of", "") not in (
            subjects := NOTICE_SUBJECTS[value["trigger"]]
        ):
            choices, path = ", ".join(subjects) or '""', (*path, "of")
            cause = Text(
                f"with this trigger it must be one of {choices}", f"この trigger では {choices} のどれかです"
            )
        else:
            return
        raise FileError(
            self._document.file, self._document.line_of(path), f"{'.'.join(map(str, path))}: " + cause
        )

    def _ref(self, path: KeyPath, rule: str) -> dict[str, Any]:
        if path in self._document.lines:
            return {"id": rule, "file": self._file, "line": self._document.lines[path]}
        return {"id": rule, "file": f"default {self._file}", "line": self._default.line_of(path)}


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _needed(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if field.default is MISSING and field.type is not RuleRef]


def _id(item: Any, index: int) -> Any:
    return item.get("id", index + 1) if isinstance(item, dict) else index + 1
