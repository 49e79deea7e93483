"""SRT, WebVTT and SBV, a line at a time, with the speakers of Zoom, Meet and Notta and YouTube's rolling captions."""

import html
import re
from datetime import timedelta, tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.transcripts.entry import TIMING, Entry, checked, offsets_of
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.opening import mostly, opening_lines, opening_text

_SBV_TIMING = re.compile(r"(\d+:\d\d:\d\d\.\d{3}),(\d+:\d\d:\d\d\.\d{3})$", re.MULTILINE)
_NOTTA_TIMING = re.compile(r"([^\s\[{][^\n]{0,59}?) (\d\d:\d\d:\d\d,\d{3} --> \d\d:\d\d:\d\d,\d{3})")
_OPENING = re.compile(
    rf"\s*(?:WEBVTT|(?:\d+\s+)?{TIMING.pattern}|{_SBV_TIMING.pattern}|\d+\s+{_NOTTA_TIMING.pattern})",
    re.MULTILINE,
)
_MEET_SPEAKER = re.compile(r"\((.{0,100})\)")
_HOLD = timedelta(milliseconds=20)  # a cue no longer than this only keeps a rolling line on the screen
_COMMENT = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]{1,100})>")
_MARKUP = re.compile(r"</?[a-z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}|&#\d{20,};?", re.IGNORECASE)
# As Zoom and whisper.cpp write a speaker. A colon that is spoken has no space after it.
_LABEL = re.compile(r"([^:、。,.?!\d][^:、。?!]{0,39}): (?=\S)|\((speaker \S+?)\)\s*")


class Subtitles(LineFormat):
    suffixes = (".srt", ".vtt", ".sbv")

    def fit(self, name: str, head: bytes) -> Fit:
        if _OPENING.match(opening_text(head)):
            return Fit.BY_CONTENT
        return Fit.BY_NAME if name.lower().endswith(self.suffixes) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        lines = opening_lines(head)
        cues = [(at, timing[0]) for at, line in enumerate(lines) if (timing := _timing(line))]
        first_lines = [lines[at + 1] for at, _ in cues if at + 1 < len(lines)]
        holds = [at for at, (start, end) in cues if end - start <= _HOLD]
        if any(_rolls(lines, at) for at in holds):
            return _RollingParser()
        return (
            _MeetParser() if mostly([_MEET_SPEAKER.fullmatch(line) for line in first_lines]) else CueParser()
        )


FORMAT = Subtitles()


def _timing(line: str) -> tuple[tuple[timedelta, timedelta], str | None] | None:
    """A cue's start and end, and the speaker if one stands before them. None if the line is not a cue's times."""
    speaker = None
    if sbv := _SBV_TIMING.match(line):
        line = f"{sbv[1]} --> {sbv[2]}"
    elif notta := _NOTTA_TIMING.fullmatch(line):
        speaker, line = notta.groups()
    timing = TIMING.match(line)
    return (offsets_of(timing), speaker) if timing else None


def _rolls(lines: list[str], at: int) -> bool:
    """Whether the cue whose times are at this line repeats the end of the cue before it."""
    before = [_plain(line) for line in lines[max(0, at - 2) : at] if not line.isdecimal()]
    return before[-1:] == [_plain(line) for line in lines[at + 1 : at + 2]]


class CueParser(LineParser):
    def __init__(self) -> None:
        self._offsets: tuple[timedelta, timedelta] | None = None
        self._speaker: str | None = None
        self._text: list[str] = []
        self._length = 0
        self._in_comment = self._after_identifier = False

    @property
    def pending(self) -> bool:
        return self._offsets is not None or self._in_comment

    def ends_block(self, line: str) -> bool:
        return bool(self._text) and (not line or _timing(line) is not None)

    def take(self, line: str) -> None:
        if timing := _timing(line):
            self._offsets, self._speaker = timing
            self._in_comment = self._after_identifier = False
        elif not line:
            self._in_comment = False
        elif self._offsets:
            self._text += [line] if self._length <= LONGEST_LINE else []
            self._length += len(line)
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
        self._length = 0
        if next_line and lines[-1].isdecimal():  # the next cue's number, with no blank line before it
            lines.pop()
        joined = "".join(line + (" " if line[-1].isascii() else "") for line in self._spoken(lines, offsets))
        unvoiced, *voiced = _VOICE.split(joined)
        label = None if self._speaker else _LABEL.match(unvoiced)
        first = (label[1] or label[2], unvoiced[label.end() :]) if label else (self._speaker, unvoiced)
        entries = (
            checked(Entry(_plain(text), speaker=speaker and _plain(speaker), offsets=offsets))
            for speaker, text in (first, *zip(voiced[::2], voiced[1::2], strict=True))
        )
        return list(filter(None, entries))

    def _spoken(self, lines: list[str], offsets: tuple[timedelta, timedelta] | None) -> list[str]:
        """The lines of a cue that are to be read, with any speaker as WebVTT writes one."""
        return lines


class _MeetParser(CueParser):
    """Google Meet names the speaker in brackets, on a line above the words."""

    def _spoken(self, lines: list[str], offsets: tuple[timedelta, timedelta] | None) -> list[str]:
        if len(lines) == 1:  # a sound, such as (applause)
            return lines
        return [self._voiced(line) for line in lines if line not in ("()", "-")]

    @staticmethod
    def _voiced(line: str) -> str:
        speaker = _MEET_SPEAKER.fullmatch(line)
        return f"<v {html.escape(speaker[1])}>" if speaker else line


class _RollingParser(CueParser):
    """YouTube shows each line three times: as it is spoken, held for an instant, and above the next line."""

    def _spoken(self, lines: list[str], offsets: tuple[timedelta, timedelta] | None) -> list[str]:
        return [] if offsets and offsets[1] - offsets[0] <= _HOLD else lines[-1:]


def _plain(text: str) -> str:
    return html.unescape(_MARKUP.sub("", text)).strip()
