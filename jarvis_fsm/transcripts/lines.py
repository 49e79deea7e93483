"""Turning a transcript's bytes into entries as they arrive, in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text, without_controls
from jarvis_fsm.system.encoding import decode, detect_encoding, head_in_utf8, refusing_bad_bytes
from jarvis_fsm.transcripts.entry import TOO_LONG, Entry
from jarvis_fsm.transcripts.faults import Skips
from jarvis_fsm.transcripts.formats import line_format_of
from jarvis_fsm.transcripts.opening import HEAD_BYTES

_LONGEST_LINE_BYTES = 16 * LONGEST_LINE  # room for JSON escapes
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n|\n|\r(?=.))", re.DOTALL)
_WIDE_LINE = {
    "utf-16-le": re.compile(rb"(?:(?![\r\n]\x00)..)*+(?:\r\x00\n\x00|\n\x00|\r\x00(?=..))", re.DOTALL),
    "utf-16-be": re.compile(rb"(?:(?!\x00[\r\n])..)*+(?:\x00\r\x00\n|\x00\n|\x00\r(?=..))", re.DOTALL),
}


class LineReader:
    """Cuts bytes into lines for the parser of their format. A bad line is reported by its number and skipped.

    A transcript has one encoding. It is told from all the bytes at hand when the first line comes that is not plain
    ASCII, and those bytes are refused together unless they all fit it.
    """

    def __init__(
        self,
        name: str,
        zone: tzinfo,
        head: bytes = b"",
        offset: int = 0,
        line_number: int = 0,
        encoding: str | None = None,
        skips: Skips | None = None,
    ) -> None:
        """To begin part-way through, give the file's first bytes as `head`, and its `encoding` if that is known."""
        self._name, self._zone, self._skips = name, zone, skips or Skips()
        self.encoding = encoding  # None while every line has been ASCII
        self._codec = encoding or detect_encoding(head)
        if self._shows_encoding(head[:offset]):
            self.encoding = self._codec
        self._choose_parser(head)
        self.offset = offset  # of the end of the last line taken
        self.line_number = line_number
        self.place = offset, line_number  # the last point between entries, where another reader could begin
        self.skipped = 0
        self.unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> Iterator[Entry]:
        """Yield the entries that these bytes complete. Raises `JarvisError` if their encoding cannot be told."""
        buffer, at = self.unfinished + data, 0
        if not self.encoding:
            self._codec = detect_encoding(buffer)
            self._settle(buffer[: sum(map(len, self._lines_in(buffer)))])
        if not self.offset:
            self._choose_parser(buffer[:HEAD_BYTES])
        for line in self._lines_in(buffer):
            at += len(line)
            yield from self._take(line)
        self.unfinished = buffer[at:]
        if len(self.unfinished) > _LONGEST_LINE_BYTES:
            dropped = len(self.unfinished) // 2 * 2
            self.offset += dropped
            self.unfinished, self._overlong = self.unfinished[dropped:], True

    def finish(self) -> Iterator[Entry]:
        """Take a last line that has no line end, and a last block that nothing has closed."""
        line, self.unfinished = self.unfinished, b""
        if not self.encoding:
            self._settle(line)
        if line or self._overlong:
            yield from self._take(line)
        with self._skipping(self.line_number):
            if entries := self._parser.close_block(""):
                self.place = self.offset, self.line_number
                yield from self._counted(entries)

    def held_back(self) -> list[Entry]:
        """What `finish` would give now, without taking it. Empty if what is unfinished is bad as it stands."""
        parser = deepcopy(self._parser)
        try:
            line = self._decode(self.unfinished)
            if line and parser.ends_block(line):
                return parser.close_block(line)
            entry = parser.take(line) if line else None
            return [entry] if entry else parser.close_block("")
        except JarvisError:
            return []

    def could_finish(self) -> bool:
        """Whether what is unfinished would be good as it stands."""
        return bool(self.held_back())

    def _lines_in(self, data: bytes) -> Iterator[bytes]:
        pattern, at = _WIDE_LINE.get(self._codec, _LINE), 0
        while line := pattern.match(data, at):
            at = line.end()
            yield line[0]

    def _shows_encoding(self, lines: bytes) -> bool:
        return bool(lines) and (self._codec in _WIDE_LINE or not lines.isascii())

    def _settle(self, lines: bytes) -> None:
        if self._shows_encoding(lines):
            with refusing_bad_bytes(self._name):
                lines.decode(self._codec)
            self.encoding = self._codec

    def _choose_parser(self, head: bytes) -> None:
        head = head_in_utf8(head, self._codec)
        self._parser = line_format_of(self._name, head).parser(head, self._zone)

    def _take(self, line: bytes) -> Iterator[Entry]:
        entry, text = None, None
        with self._skipping(self.line_number + 1):
            text = self._decode(line)
        with self._skipping(self.line_number):
            if text is not None and self._parser.ends_block(text):
                self.place = self.offset, self.line_number
                yield from self._counted(self._parser.close_block(text))
        self.offset += len(line)
        self.line_number += 1
        if text is not None:
            with self._skipping(self.line_number):
                entry = self._parser.take(text)
        self._overlong = False
        if not self._parser.pending:
            self.place = self.offset, self.line_number
        if entry:
            yield from self._counted([entry])

    def _counted(self, entries: list[Entry]) -> list[Entry]:
        if entries:
            self._skips.end_run()
        return entries

    @contextmanager
    def _skipping(self, line_number: int) -> Iterator[None]:
        try:
            yield
        except JarvisError as error:
            self.skipped += 1
            self._skips.add(f"{self._name}:{line_number}", line_number, error)

    def _decode(self, line: bytes) -> str:
        if self._overlong or len(line) > _LONGEST_LINE_BYTES:
            raise JarvisError(TOO_LONG, ErrorCode.TOO_LARGE)
        try:
            return without_controls(decode(line, self._codec)).strip()
        except UnicodeDecodeError:
            cause = Text(
                f"not in the encoding of the lines before it, {self._codec}",
                f"文字コードがそれまでの行（{self._codec}）と違います",
            )
            raise JarvisError(cause, ErrorCode.BAD_TRANSCRIPT) from None
