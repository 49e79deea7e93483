"""What a transcript format provides. It is read either a line at a time or whole, and can be followed either way.

Encodings, size limits, reporting bad lines, bookmarks and dating are shared, and are no concern of a format.
"""

from collections.abc import Sequence
from datetime import tzinfo
from enum import IntEnum, auto
from typing import Any, Protocol, runtime_checkable

from jarvis_fsm.transcripts.entry import Entry


class Fit(IntEnum):
    """How sure a format is that a file is its own. The surest format reads the file."""

    NO = 0
    LAST_RESORT = auto()
    BY_PREFIXES = auto()  # most of its lines begin alike
    BY_HEADINGS = auto()  # some of its lines look like headings
    BY_NAME = auto()
    BY_CONTENT = auto()


class Format(Protocol):
    """A module in `transcripts/formats/` names a `LineFormat` or a `WholeFormat` `FORMAT`."""

    suffixes: Sequence[str]  # in lower case; the files that are taken from a folder

    def fit(self, name: str, head: bytes) -> Fit:
        """Judge a file by its name and its first bytes, which may stop anywhere. Text is given as UTF-8."""


class LineParser(Protocol):
    """Turns decoded, stripped lines into entries. Any method may raise `JarvisError`, which skips that line or block.

    Where each line stands alone, subclass this and write only `take`. A parser is copied to see what an unfinished
    file would give, so it holds only plain data.
    """

    def take(self, line: str) -> Entry | None:
        """The entry that this line holds by itself, or None if the line is blank or part of a block."""

    @property
    def pending(self) -> bool:
        """Whether the last line was in the middle of a block, where a new parser could not begin."""
        return False

    def ends_block(self, line: str) -> bool:
        """Whether this line, which has yet to be taken, shows that the block before it is complete."""
        return False

    def close_block(self, next_line: str) -> list[Entry]:
        """Give the entries of the block so far, if any, and forget it. `next_line` is empty at the end of the file."""
        return []


@runtime_checkable
class LineFormat(Format, Protocol):
    """Text that grows at its end. A follower reads only the bytes that are new."""

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        """A parser that can begin between any two blocks. `head` is always the file's start, where a header would be."""


@runtime_checkable
class WholeFormat(Format, Protocol):
    """A file that can be read only whole. A follower reads it again when it changes, and skips the records it has had."""

    def records(self, name: str, data: bytes) -> Sequence[Any]:
        """Split the file into records, as plain data whose `repr` identifies them. Raises `JarvisError` if it is damaged.

        A format that is text calls `system.encoding.decode`, and lets its error through.
        """

    def entry(self, record: Any, zone: tzinfo) -> Entry | None:
        """The entry in a record, or None if it holds no talk. Raising `JarvisError` skips the record."""
