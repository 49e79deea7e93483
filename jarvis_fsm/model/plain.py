"""Frozen dataclasses to and from plain JSON values, guided by their annotations."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime, timedelta
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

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
    return cast(T, _build(kind, value))


def _build(kind: Any, value: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin in (Union, UnionType):
        return _build(next(option for option in arguments if option is not NoneType), value)
    if origin is tuple:
        return tuple(_build(arguments[0], item) for item in value)
    if origin is Mapping:
        return {_build(arguments[0], key): _build(arguments[1], item) for key, item in value.items()}
    if kind in (date, datetime):
        return kind.fromisoformat(value)
    if kind is timedelta:
        return timedelta(seconds=value)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(
            **{name: _build(hint, value[name]) for name, hint in _hints(kind).items() if name in value}
        )
    return value if origin else kind(value)


_hints = cache(get_type_hints)
