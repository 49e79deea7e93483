"""How much a YAML text may hold. It is measured from the parser's events, before any value is built.

An alias counts as all that it stands for, since a few of them can make a small file enormous.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.events import (
    AliasEvent,
    CollectionEndEvent,
    CollectionStartEvent,
    MappingStartEvent,
    ScalarEvent,
)

from jarvis_fsm.model.text import Text

DEEPEST = 32
MOST_VALUES = 50_000
MOST_CHARACTERS = 1_000_000

_TOO_DEEP = Text(
    f"too deeply nested: the limit is {DEEPEST} levels", f"入れ子が深すぎます。上限は {DEEPEST} 段です"
)
_TOO_MANY = Text(
    f"too many values: the limit is {MOST_VALUES:,}, with aliases written out",
    f"値が多すぎます。上限はエイリアスを展開して {MOST_VALUES:,} 個です",
)
_TOO_LONG = Text(
    f"too much text: the limit is {MOST_CHARACTERS:,} characters, with aliases written out",
    f"文字が多すぎます。上限はエイリアスを展開して {MOST_CHARACTERS:,} 文字です",
)


class LimitError(Exception):
    def __init__(self, event: Any, cause: Text) -> None:
        super().__init__(cause.en)
        self.line: int = event.start_mark.line + 1
        self.cause = cause


@dataclass(slots=True)
class _Size:
    """Of one value, with all that is inside it."""

    depth: int = 0
    values: float = 0
    characters: int = 0


_ENDLESS = _Size(depth=DEEPEST + 1)  # of a collection that holds an alias of itself


def check_limits(text: str) -> None:
    """Raises `LimitError`, or `YAMLError` for a text that is not YAML."""
    deque(within_limits(YAML().parse(text)), maxlen=0)


def within_limits(events: Iterable[Any]) -> Iterator[Any]:
    """Passes the events on, and raises `LimitError` at the first that goes past a limit."""
    anchored: dict[str, _Size] = {}
    enclosing: list[tuple[Any, _Size]] = []  # each open collection's first event, and its size so far
    total = _Size()
    for event in events:
        if isinstance(event, CollectionEndEvent):
            start, size = enclosing.pop()
            if start.anchor:
                anchored[start.anchor] = size
            _add(enclosing, size)
        elif isinstance(event, CollectionStartEvent | ScalarEvent | AliasEvent):
            size = _size_of(event, anchored)
            total.values += size.values + _share(enclosing)
            total.characters += size.characters
            _check(event, len(enclosing) + size.depth, total)
            if isinstance(event, CollectionStartEvent):
                enclosing.append((event, size))
            else:
                _add(enclosing, size)
            if event.anchor and not isinstance(event, AliasEvent):
                anchored[event.anchor] = size if isinstance(event, ScalarEvent) else _ENDLESS
        yield event


def _size_of(event: Any, anchored: dict[str, _Size]) -> _Size:
    if isinstance(event, AliasEvent):
        return anchored.get(event.anchor, _Size())
    return _Size(characters=len(event.value)) if isinstance(event, ScalarEvent) else _Size(depth=1)


def _share(enclosing: list[tuple[Any, _Size]]) -> float:
    """What an item counts for in the innermost collection. A key and its value make one together."""
    if not enclosing:
        return 0
    return 0.5 if isinstance(enclosing[-1][0], MappingStartEvent) else 1


def _add(enclosing: list[tuple[Any, _Size]], item: _Size) -> None:
    if enclosing:
        _, holder = enclosing[-1]
        holder.depth = max(holder.depth, item.depth + 1)
        holder.values += item.values + _share(enclosing)
        holder.characters += item.characters


def _check(event: Any, depth: int, total: _Size) -> None:
    if depth > DEEPEST:
        raise LimitError(event, _TOO_DEEP)
    if total.values > MOST_VALUES:
        raise LimitError(event, _TOO_MANY)
    if total.characters > MOST_CHARACTERS:
        raise LimitError(event, _TOO_LONG)
