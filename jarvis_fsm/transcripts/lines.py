"""Turning a transcript's bytes into entries as they arrive, in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo

from loguru import logger

from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import decode, opening_text, sniff_encoding
from jarvis_fsm.system.language import local
from jarvis_fsm.transcripts.entry import TOO_LONG, Entry, parse_line
from jarvis_fsm.transcripts.subtitles import Cues, are_cues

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
        self._sniff(head)
        self.offset = offset  # of the end of the last line taken
        self.line_number = line_number
        self.place = offset, line_number  # the same, as they last were between two entries
        self.skipped = 0
        self.unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> Iterator[Entry]:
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
        """Take a last line that has no line end, and a last cue with no blank line after it."""
        line, self.unfinished = self.unfinished, b""
        if line or self._overlong:
            yield from self._take(line)
        if self._cues and self._cues.has_text:
            with self._skipping(self.line_number):
                yield from self._flush(self._cues)

    def could_finish(self) -> bool:
        """Whether what is unfinished would be good as it stands."""
        try:
            text = self._decode(self.unfinished)
            if self._cues:
                return self._cues.pending and bool(text or self._cues.has_text)
            return parse_line(text, self._zone) is not None
        except JarvisError:
            return False

    def _sniff(self, head: bytes) -> None:
        self._encoding = sniff_encoding(head)
        self._cues = Cues() if are_cues(self._name, opening_text(head)) else None

    def _take(self, line: bytes) -> Iterator[Entry]:
        cues, entry, text = self._cues, None, None
        with self._skipping(self.line_number + 1):
            text = self._decode(line)
        if cues and text is not None and cues.ends_cue(text):
            with self._skipping(self.line_number):
                yield from self._flush(cues, before_timing=bool(text))
        self.offset += len(line)
        self.line_number += 1
        if text is not None:
            with self._skipping(self.line_number):
                if cues:
                    cues.take(text)
                else:
                    entry = parse_line(text, self._zone)
        self._overlong = False
        if not (cues and cues.pending):
            self.place = self.offset, self.line_number
        if entry:
            yield entry

    def _flush(self, cues: Cues, *, before_timing: bool = False) -> list[Entry]:
        self.place = self.offset, self.line_number
        return cues.flush(before_timing=before_timing)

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
                raise JarvisError(TOO_LONG)
            return decode(line, self._encoding).strip()
        except UnicodeDecodeError:
            raise JarvisError(
                Text("not UTF-8, UTF-16 or Shift_JIS", "UTF-8、UTF-16、Shift_JIS のどれでもありません")
            ) from None


def report_skipped(place: str, error: JarvisError) -> None:
    logger.warning("{}: {}", place, local(error.text + Text("; skipped", "。読み飛ばします")))
