"""Checking a document against its schema, with errors that a person can act on."""

import json

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from rapidfuzz import fuzz, process

from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.document import Document
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.formats import FORMATS
from jarvis_fsm.settings.schema import Schema

_FORMATS = FormatChecker(formats=())
for _name, _check in FORMATS.items():
    _FORMATS.checks(_name)(_check)

_FORMAT_NAMES = {
    "time-zone": Text("a time zone such as Asia/Tokyo", "Asia/Tokyo のようなタイムゾーン名"),
    "speech-language": Text("a language code such as ja, or auto", "ja のような言語コードか auto"),
    "finite": Text("a finite number", "有限の数"),
    "one-name": Text(
        "one spelling for each item, separated by ordinary commas", "半角カンマで区切った一つずつの表記"
    ),
}
_TYPE_NAMES = {
    "string": Text("text (put it in quotes)", "文字列（引用符で囲んでください）"),
    "integer": Text("a whole number", "整数"),
    "number": Text("a number", "数"),
    "boolean": Text("true or false", "true か false"),
    "array": Text("a list such as [a, b]", "[a, b] のようなリスト"),
    "object": Text("`key: value` lines", "「キー: 値」の並び"),
}
_BOUNDS = {"minimum": "≥", "maximum": "≤", "exclusiveMinimum": ">", "exclusiveMaximum": "<"}


def validate(document: Document, schema: Schema) -> None:
    """Raise the fault that comes first in the file."""
    errors = Draft202012Validator(schema, format_checker=_FORMATS).iter_errors(document.data)
    if faults := [_fault(document, error) for error in errors]:
        raise min(faults, key=lambda fault: fault.line)


def _fault(document: Document, error: ValidationError) -> FileError:
    path = tuple(error.absolute_path)
    if error.validator == "additionalProperties":
        assert isinstance(error.schema, dict)
        assert isinstance(error.instance, dict)
        known = list(error.schema["properties"])
        key = next(key for key in error.instance if key not in known)
        return FileError(document.file, document.line_of((*path, key)), _unknown_key(key, known))
    name = ".".join(str(part) for part in path if isinstance(part, str))
    return FileError(document.file, document.line_of(path), f"{name}: " + _cause(error))


def _unknown_key(key: str, known: list[str]) -> Text:
    cause = Text(f"unknown key “{key}”", f"「{key}」というキーはありません")
    if near := process.extractOne(key.lower(), known, scorer=fuzz.WRatio, score_cutoff=60):
        return cause + Text(f"; did you mean “{near[0]}”?", f"。「{near[0]}」ではありませんか？")
    return cause + Text(f"; the keys here are {', '.join(known)}", f"。使えるキー: {', '.join(known)}")


def _cause(error: ValidationError) -> Text:
    rule = error.validator_value
    match error.validator:
        case "type":
            wanted = _TYPE_NAMES[rule[0] if isinstance(rule, list) else str(rule)]
        case "format":
            wanted = _FORMAT_NAMES[str(rule)]
        case "enum" if isinstance(rule, list):
            choices = ", ".join(
                one if isinstance(one, str) else str(one).lower() for one in rule if one is not None
            )
            wanted = Text(f"one of {choices}", f"{choices} のどれか")
        case str(bound) if bound in _BOUNDS:
            wanted = Text(f"a value {_BOUNDS[bound]} {rule}", f"{_BOUNDS[bound]} {rule} の値")
        case "minItems" | "minLength":
            return Text("must not be empty", "空にはできません")
        case "required" if isinstance(rule, list):
            return Text(f"each item needs {', '.join(rule)}", f"各項目に {', '.join(rule)} が必要です")
        case _:
            wanted = Text(f"a match for {rule}", f"{rule} に合う値")
    found = json.dumps(error.instance, ensure_ascii=False, default=str)[:60]
    return Text(f"expected {wanted.en}, found {found}", f"{wanted.ja}が必要ですが、{found} になっています")
