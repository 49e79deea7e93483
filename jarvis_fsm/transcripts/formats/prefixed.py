"""Plain text with a time, a speaker or both in front of its lines."""

import re
from dataclasses import dataclass
from datetime import tzinfo

from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.formats.one_per_line import parse_line
from jarvis_fsm.transcripts.opening import mostly, opening_lines
from jarvis_fsm.transcripts.speakers import NAME, is_dialogue, split_speaker
from jarvis_fsm.transcripts.timeline import STAMP, Timeline

_TIMED = (
    re.compile(rf"(?P<label>)[\[(【](?P<stamp>{STAMP})[\])】]\s*"),
    # A bare 10:30 may begin a line of an agenda, so it needs seconds, a date or a speaker.
    re.compile(
        rf"(?P<label>)(?=\S*:\d\d:|\d{{4}}\D|\S+\s{NAME}[:：]\s)(?P<stamp>{STAMP})\s+(?!\s*-->)(?:- )?"
    ),
    re.compile(rf"(?P<label>{NAME})\s?[\[(](?P<stamp>{STAMP})[\])](?=[:：])"),
)


class Prefixed(LineFormat):
    suffixes = (".txt", ".log", ".md")

    def fit(self, name: str, head: bytes) -> Fit:
        return Fit.BY_PREFIXES if any(_prefixes(head)) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        first_stamp, has_speakers = _prefixes(head)
        return _Parser(Timeline(first_stamp, zone), zone, first_stamp is not None, has_speakers)


FORMAT = Prefixed()


def _prefixes(head: bytes) -> tuple[str | None, bool]:
    """The first time, if the file's lines have times, and whether they have speakers."""
    lines = opening_lines(head)
    split = [_split_time(line) for line in lines]
    if mostly([stamp for stamp, _ in split]):
        return next(stamp for stamp, _ in split if stamp), is_dialogue([rest for _, rest in split])
    return None, is_dialogue(lines)


def _split_time(line: str) -> tuple[str | None, str]:
    """The time in front of a line, if it has one, and the line without it."""
    for pattern in _TIMED:
        if timed := pattern.match(line):
            return timed["stamp"], timed["label"] + line[timed.end() :]
    return None, line


@dataclass
class _Parser(LineParser):
    timeline: Timeline
    zone: tzinfo
    has_times: bool
    has_speakers: bool
    stamp: str | None = None  # the latest, which a line with no time shares

    def take(self, line: str) -> Entry | None:
        stamp, rest = _split_time(line) if self.has_times else (None, line)
        speaker, text = split_speaker(rest) if self.has_speakers else (None, rest)
        if text == line and (line.startswith(("{", "[")) or not self.stamp):
            return parse_line(line, self.zone)
        self.stamp = stamp or self.stamp
        return self.timeline.entry(self.stamp, speaker, text)
