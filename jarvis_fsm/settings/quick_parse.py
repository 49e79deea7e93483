"""Reading everyday YAML from the events of ruamel.yaml's C parser: mappings, lists and scalars, with their lines."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import (
    CollectionEndEvent,
    DocumentEndEvent,
    MappingStartEvent,
    ScalarEvent,
    StreamEndEvent,
)

from jarvis_fsm.settings.document import KeyPath
from jarvis_fsm.settings.yaml_limits import within_limits

# The C parser follows YAML 1.1, which differs from 1.2 in directives, in these characters, and in `[?a]` and `[:a]`.
_READ_DIFFERENTLY = re.compile(r"^%|[\t\r\x85\u2028\u2029\ufeff]|[\[{,]\s*[?:]|:[,\]}]", re.MULTILINE)
_MAY_NOT_BE_TEXT = re.compile(r"[-+.~=<\d]|(?:true|false|null)?$", re.IGNORECASE)
_DECIMAL = re.compile(r"(?:0|-?[1-9][0-9]{0,17})(\.[0-9]+)?")


class UnusualError(Exception):
    """The text has a fault, or uses more of YAML than this module reads, such as an anchor or a tag."""


def quick_parse(text: str) -> tuple[Any, dict[KeyPath, int]]:
    """The values, and the line of each. Raises `UnusualError` or `LimitError`."""
    lines: dict[KeyPath, int] = {}
    try:
        _, document_start, *rest = within_limits(YAML(typ="safe").parse(text))
        if _READ_DIFFERENTLY.search(text):
            raise UnusualError
        if isinstance(document_start, StreamEndEvent):
            return None, lines
        events = iter(rest)
        data = _value(next(events), events, (), lines)
    except (YAMLError, ValueError) as error:
        raise UnusualError from error
    if [type(event) for event in events] != [DocumentEndEvent, StreamEndEvent]:
        raise UnusualError
    return data, lines


def _value(event: Any, events: Iterator[Any], path: KeyPath, lines: dict[KeyPath, int]) -> Any:
    """The value that starts with `event`, which takes the rest of itself from `events`."""
    if event.anchor or event.ctag:
        raise UnusualError
    if isinstance(event, ScalarEvent):
        return _typed(event.value) if not event.style and _MAY_NOT_BE_TEXT.match(event.value) else event.value
    is_mapping = isinstance(event, MappingStartEvent)
    values: dict[str | int, Any] = {}
    while not isinstance(first := next(events), CollectionEndEvent):
        key = _value(first, events, path, lines) if is_mapping else len(values)
        if is_mapping and (not isinstance(key, str) or key in values):
            raise UnusualError
        lines[inner := (*path, key)] = first.start_mark.line + 1
        values[key] = _value(next(events) if is_mapping else first, events, inner, lines)
    return values if is_mapping else list(values.values())


@lru_cache(maxsize=256)
def _typed(scalar: str) -> Any:
    """What an unquoted scalar stands for. All but a plain number is left to ruamel.yaml."""
    if number := _DECIMAL.fullmatch(scalar):
        return float(scalar) if number[1] else int(scalar)
    if "\n" in scalar:
        raise UnusualError
    value = YAML(typ="safe", pure=True).load(f"value: {scalar}")["value"]
    if isinstance(value, date | list | dict):
        raise UnusualError
    return value
