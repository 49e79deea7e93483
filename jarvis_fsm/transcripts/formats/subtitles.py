"""SRT and WebVTT, a line at a time."""

import html
import re
from datetime import timedelta, tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import opening_text
from jarvis_fsm.transcripts.entry import TIMING, Entry, checked, offsets_of
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser

_OPENING = re.compile(rf"\s*(?:WEBVTT|(?:\d+\s+)?{TIMING.pattern})")
_COMMENT = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]{1,100})>")
_MARKUP = re.compile(r"</?[a-z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}", re.IGNORECASE)
# As Zoom and whisper.cpp write a speaker. A colon that is spoken has no space after it.
_LABEL = re.compile(r"([^:、。,.?!\d][^:、。?!]{0,39}): (?=\S)|\((speaker \S+?)\)\s*")


class Subtitles(LineFormat):
    suffixes = (".srt", ".vtt")

    def fit(self, name: str, head: bytes) -> Fit:
        if _OPENING.match(opening_text(head)):
            return Fit.BY_CONTENT
        return Fit.BY_NAME if name.lower().endswith(self.suffixes) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        return CueParser()


FORMAT = Subtitles()


class CueParser(LineParser):
    def __init__(self) -> None:
        self._offsets: tuple[timedelta, timedelta] | None = None
        self._text: list[str] = []
        self._in_comment = self._after_identifier = False

    @property
    def pending(self) -> bool:
        return self._offsets is not None or self._in_comment

    def ends_block(self, line: str) -> bool:
        return bool(self._text) and (not line or TIMING.match(line) is not None)

    def take(self, line: str) -> None:
        if timing := TIMING.match(line):
            self._offsets, self._in_comment, self._after_identifier = offsets_of(timing), False, False
        elif not line:
            self._in_comment = False
        elif self._offsets:
            self._text += [line] if sum(map(len, self._text)) <= LONGEST_LINE else []
        elif self._in_comment or _COMMENT.match(line):
            self._in_comment = True
        elif self._after_identifier or "-->" in line:
            self._after_identifier = True
            raise JarvisError(
                Text(
                    "expected times such as 00:00:01.000 --> 00:00:03.000",
                    "00:00:01.000 --> 00:00:03.000 の形の時刻が必要です",
                ),
                ErrorCode.BAD_TRANSCRIPT,
            )
        else:
            self._after_identifier = True

    def close_block(self, next_line: str) -> list[Entry]:
        """One entry for each voice in the cue."""
        lines, offsets, self._text, self._offsets = self._text, self._offsets, [], None
        if next_line and lines[-1].isdecimal():  # the next cue's number, with no blank line before it
            lines.pop()
        joined = "".join(line + (" " if line[-1].isascii() else "") for line in lines)
        unvoiced, *voiced = _VOICE.split(joined)
        label = _LABEL.match(unvoiced)
        first = (label[1] or label[2], unvoiced[label.end() :]) if label else (None, unvoiced)
        entries = (
            checked(Entry(_plain(text), speaker=speaker and _plain(speaker), offsets=offsets))
            for speaker, text in (first, *zip(voiced[::2], voiced[1::2], strict=True))
        )
        return list(filter(None, entries))


def _plain(text: str) -> str:
    return html.unescape(_MARKUP.sub("", text)).strip()
