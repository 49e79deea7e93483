"""Turning a transcript's bytes into entries as they arrive, in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from datetime import tzinfo

from loguru import logger

from jarvis_fsm.audio.transcript import TOO_LONG, Entry, parse_line
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import decode, sniff_encoding
from jarvis_fsm.system.language import local

_LONGEST_LINE_BYTES = 16 * LONGEST_LINE  # room for JSON escapes
_LINE = {
    None: re.compile(rb"[^\r\n]*+(?:\r\n|\n|\r(?=.))", re.DOTALL),
    "utf-16-le": re.compile(rb"(?:(?!\n\x00)..)*+\n\x00", re.DOTALL),
    "utf-16-be": re.compile(rb"(?:(?!\x00\n)..)*+\x00\n", re.DOTALL),
}


class LineReader:
    """A bad line is reported by its number and skipped."""

    def __init__(
        self, name: str, zone: tzinfo, head: bytes = b"", offset: int = 0, line_number: int = 0
    ) -> None:
        """To begin part-way through, give the file's first bytes as `head`."""
        self._name, self._zone = name, zone
        self._encoding = sniff_encoding(head)
        self.offset = offset  # of the end of the last line taken
        self.line_number = line_number
        self.skipped = 0
        self.unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> Iterator[Entry]:
        buffer, at = self.unfinished + data, 0
        if not self.offset:
            self._encoding = sniff_encoding(buffer)
        while line := _LINE[self._encoding].match(buffer, at):
            at = line.end()
            yield from self._take(line[0])
        self.unfinished = buffer[at:]
        if len(self.unfinished) > _LONGEST_LINE_BYTES:
            dropped = len(self.unfinished) // 2 * 2
            self.offset += dropped
            self.unfinished, self._overlong = self.unfinished[dropped:], True

    def finish(self) -> Iterator[Entry]:
        """Take a last line that has no line end."""
        line, self.unfinished = self.unfinished, b""
        if line or self._overlong:
            yield from self._take(line)

    def could_finish(self) -> bool:
        """Whether the unfinished line would be a good one as it stands."""
        try:
            return self._parse(self.unfinished) is not None
        except JarvisError:
            return False

    def _take(self, line: bytes) -> Iterator[Entry]:
        self.offset += len(line)
        self.line_number += 1
        try:
            if entry := self._parse(line):
                yield entry
        except JarvisError as error:
            self.skipped += 1
            logger.warning(
                "{}:{}: {}",
                self._name,
                self.line_number,
                local(error.text + Text("; skipped", "。読み飛ばします")),
            )
        self._overlong = False

    def _parse(self, line: bytes) -> Entry | None:
        if self._overlong:
            raise JarvisError(TOO_LONG)
        try:
            return parse_line(decode(line, self._encoding), self._zone)
        except UnicodeDecodeError:
            raise JarvisError(
                Text("not UTF-8, UTF-16 or Shift_JIS", "UTF-8、UTF-16、Shift_JIS のどれでもありません")
            ) from None
