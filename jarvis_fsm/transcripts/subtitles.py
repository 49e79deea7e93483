"""SRT and WebVTT, a line at a time."""

import html
import re
from datetime import timedelta

from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.transcripts.entry import TIMING, Entry, checked, offsets_of

_OPENING = re.compile(rf"\s*(?:WEBVTT|(?:\d+\s+)?{TIMING.pattern})")
_COMMENT = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]{1,100})>")
_MARKUP = re.compile(r"</?[a-z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}", re.IGNORECASE)
# As Zoom and whisper.cpp write a speaker. A colon that is spoken has no space after it.
_LABEL = re.compile(r"([^:、。,.?!\d][^:、。?!]{0,39}): (?=\S)|\((speaker \S+?)\)\s*")


def are_cues(name: str, head: str) -> bool:
    return name.lower().endswith((".srt", ".vtt")) or _OPENING.match(head) is not None


class Cues:
    def __init__(self) -> None:
        self._offsets: tuple[timedelta, timedelta] | None = None
        self._text: list[str] = []
        self._in_comment = self._after_identifier = False

    @property
    def pending(self) -> bool:
        """Whether it is in the middle of a block, where a new reader could not begin."""
        return self._offsets is not None or self._in_comment

    @property
    def has_text(self) -> bool:
        return bool(self._text)

    def ends_cue(self, line: str) -> bool:
        return self.has_text and (not line or TIMING.match(line) is not None)

    def take(self, line: str) -> None:
        """`line` is stripped. Call `flush` first if it `ends_cue`."""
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
                )
            )
        else:
            self._after_identifier = True

    def flush(self, *, before_timing: bool = False) -> list[Entry]:
        """One entry for each voice in the cue."""
        lines, offsets, self._text, self._offsets = self._text, self._offsets, [], None
        if before_timing and lines[-1].isdecimal():  # the next cue's number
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
