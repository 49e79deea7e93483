"""JSON Schemas, derived from the model's types so that the two cannot drift apart."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from jarvis_fsm.model.values import Word, WordList
from jarvis_fsm.model.verdict import RuleRef

Schema = dict[str, Any]

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean"}


def schema_of(kind: type) -> Schema:
    """The schema of a whole file. Keys are optional, except inside list items, which have no defaults to fall back on."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_schema(kind, in_list=False)}


def _schema(kind: Any, *, in_list: bool) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _schema(arguments[0], in_list=in_list) | dict(arguments[1])
    if origin in (Union, UnionType):
        schema = _schema(next(option for option in arguments if option is not NoneType), in_list=in_list)
        return schema | (
            {"enum": [*schema["enum"], None]} if "enum" in schema else {"type": [schema["type"], "null"]}
        )
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple or kind is WordList:
        return {"type": "array", "items": _schema(arguments[0] if arguments else Word, in_list=True)}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _schema(arguments[1], in_list=in_list)}
    if is_dataclass(kind):
        return _object(kind, in_list=in_list)
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    return {"type": _SCALARS[kind]} | ({"format": "finite"} if kind is float else {})


def _object(kind: Any, *, in_list: bool) -> Schema:
    hints = get_type_hints(kind, include_extras=True)
    written = [field for field in fields(kind) if hints[field.name] is not RuleRef]
    schema = {
        "type": "object",
        "properties": {field.name: _schema(hints[field.name], in_list=in_list) for field in written},
        "additionalProperties": False,
    }
    if in_list:
        schema["required"] = [field.name for field in written if field.default is MISSING]
    return schema
