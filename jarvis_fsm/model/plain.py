"""Frozen dataclasses to and from plain JSON values, guided by their annotations."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, timedelta
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")


def to_plain(value: object) -> Any:
    match value:
        case Enum():
            return value.value
        case date():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case Mapping():
            return {to_plain(key): to_plain(item) for key, item in value.items()}
        case tuple() | list():
            return [to_plain(item) for item in value]
        case _ if is_dataclass(value):
            return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    return value


def from_plain(kind: type[T], value: object) -> T:
    """Rebuild what `to_plain` made. A field that `value` lacks takes its default."""
    return cast(T, _builder(cast(Hashable, kind))(value))


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        present = _builder(next(option for option in arguments if option is not NoneType))
        return lambda value: None if value is None else present(value)
    if origin is tuple:
        return lambda value: tuple(map(_builder(arguments[0]), value))
    if origin is Mapping:
        key_of, item_of = map(_builder, arguments)
        return lambda value: {key_of(key): item_of(item) for key, item in value.items()}
    if origin is Literal:
        return str
    if is_dataclass(kind) and isinstance(kind, type):
        parts = {name: _builder(hint) for name, hint in get_type_hints(kind).items()}
        return lambda value: kind(
            **{name: parts[name](item) for name, item in value.items() if name in parts}
        )
    if kind is timedelta:
        return lambda value: timedelta(seconds=value)
    return cast(Callable[[Any], Any], getattr(kind, "fromisoformat", kind))
