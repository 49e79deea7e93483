"""Frozen dataclasses to and from plain JSON values."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, timedelta
from enum import Enum
from typing import Any, TypeVar

import msgspec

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


def read_as(kind: type[T], value: object) -> T:
    """Rebuild what `to_plain` made. Raises `msgspec.ValidationError` for a value of the wrong type."""
    return msgspec.convert(value, kind, strict=False, dec_hook=_read_time)


def _read_time(kind: Any, text: str) -> object:
    """msgspec does not know the subclasses of `date` and `datetime` that freezegun puts in their place."""
    return kind.fromisoformat(text)
