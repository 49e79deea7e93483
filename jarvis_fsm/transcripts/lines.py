"""Turning a transcript's bytes into entries as they arrive, in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import tzinfo

from loguru import logger

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import decode, sniff_encoding
from jarvis_fsm.system.language import local
from jarvis_fsm.transcripts.entry import TOO_LONG, Entry
from jarvis_fsm.transcripts.formats import line_format_of

_LONGEST_LINE_BYTES = 16 * LONGEST_LINE  # room for JSON escapes
_LINE = {
    None: re.compile(rb"[^\r\n]*+(?:\r\n|\n|\r(?=.))", re.DOTALL),
    "utf-16-le": re.compile(rb"(?:(?!\n\x00)..)*+\n\x00", re.DOTALL),
    "utf-16-be": re.compile(rb"(?:(?!\x00\n)..)*+\x00\n", re.DOTALL),
}


class LineReader:
    """Cuts bytes into lines for the parser of their format. A bad line is reported by its number and skipped."""

    def __init__(
        self, name: str, zone: tzinfo, head: bytes = b"", offset: int = 0, line_number: int = 0
    ) -> None:
        """To begin part-way through, give the file's first bytes as `head`."""
        self._name, self._zone = name, zone
        self._sniff(head)
        self.offset = offset  # of the end of the last line taken
        self.line_number = line_number
        self.place = offset, line_number  # the last point between entries, where another reader could begin
        self.skipped = 0
        self.unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> Iterator[Entry]:
        """Yield the entries that these bytes complete."""
        buffer, at = self.unfinished + data, 0
        if not self.offset:
            self._sniff(buffer)
        while line := _LINE[self._encoding].match(buffer, at):
            at = line.end()
            yield from self._take(line[0])
        self.unfinished = buffer[at:]
        if len(self.unfinished) > _LONGEST_LINE_BYTES:
            dropped = len(self.unfinished) // 2 * 2
            self.offset += dropped
            self.unfinished, self._overlong = self.unfinished[dropped:], True

    def finish(self) -> Iterator[Entry]:
        """Take a last line that has no line end, and a last block that nothing has closed."""
        line, self.unfinished = self.unfinished, b""
        if line or self._overlong:
            yield from self._take(line)
        with self._skipping(self.line_number):
            if entries := self._parser.close_block(""):
                self.place = self.offset, self.line_number
                yield from entries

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

    def _sniff(self, head: bytes) -> None:
        self._encoding = sniff_encoding(head)
        self._parser = line_format_of(self._name, head).parser(head, self._zone)

    def _take(self, line: bytes) -> Iterator[Entry]:
        entry, text = None, None
        with self._skipping(self.line_number + 1):
            text = self._decode(line)
        with self._skipping(self.line_number):
            if text is not None and self._parser.ends_block(text):
                self.place = self.offset, self.line_number
                yield from self._parser.close_block(text)
        self.offset += len(line)
        self.line_number += 1
        if text is not None:
            with self._skipping(self.line_number):
                entry = self._parser.take(text)
        self._overlong = False
        if not self._parser.pending:
            self.place = self.offset, self.line_number
        if entry:
            yield entry

    @contextmanager
    def _skipping(self, line_number: int) -> Iterator[None]:
        try:
            yield
        except JarvisError as error:
            self.skipped += 1
            report_skipped(f"{self._name}:{line_number}", error)

    def _decode(self, line: bytes) -> str:
        try:
            if self._overlong:
                raise JarvisError(TOO_LONG, ErrorCode.TOO_LARGE)
            return decode(line if self._encoding else line.replace(b"\0", b""), self._encoding).strip()
        except UnicodeDecodeError:
            raise JarvisError(
                Text("not UTF-8, UTF-16 or Shift_JIS", "UTF-8、UTF-16、Shift_JIS のどれでもありません"),
                ErrorCode.BAD_TRANSCRIPT,
            ) from None


def report_skipped(place: str, error: JarvisError) -> None:
    logger.warning("{}: {}", place, local(error.text + Text("; skipped", "。読み飛ばします")))
