"""A YAML file as plain values that remember their lines."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Document:
    file: str
    data: dict[str, Any]
    lines: dict[KeyPath, int]

    def line_of(self, path: KeyPath) -> int:
        """The line of `path`, or of the nearest thing that holds it."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)


@lru_cache(maxsize=32)
def parse(file: str, text: str) -> Document:
    from jarvis_fsm.settings.parsing import read_document  # a start from the cache needs no ruamel.yaml

    return read_document(file, text)
