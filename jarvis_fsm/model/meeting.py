"""A meeting: a stretch of the room's talk, or an imported file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Literal

from jarvis_fsm.model.memory import TimeSpan

MeetingRef = int | Literal["last"]

LONGEST_NAME = 200  # characters, of a title or a speaker
MOST_IMPORTED_LINES = 50_000  # in one meeting; a whole day of talk has about 20,000
LONGEST_IMPORT = timedelta(days=366)  # from its first line to its last


class TranscriptFormat(StrEnum):
    MARKDOWN = "md"
    TEXT = "txt"
    SRT = "srt"
    VTT = "vtt"
    JSONL = "jsonl"


@dataclass(frozen=True, slots=True)
class Meeting:
    """Its lines are those that begin in `span`. Its speakers and minutes are looked up, so they cannot go stale."""

    id: int
    span: TimeSpan
    ended_at: datetime  # when its last words ended
    source: str
    title: str = ""  # the user's
    renamed: Mapping[str, str] = field(default_factory=dict, hash=False)  # speakers, for lines yet to come
    imported_at: datetime | None = None
    digest: str = ""  # of the imported file, so that it is imported once
    unfinished: bool = False  # its lines are still being stored, and until then it is in no list
    ticks: Mapping[str, bool] = field(default_factory=dict, hash=False)  # whether done, by `Todo.digest`


@dataclass(frozen=True, slots=True)
class Boundary:
    """A person began or ended meeting mode. No meeting holds lines from both before and after this."""

    at: datetime
    begins: bool


@dataclass(frozen=True, slots=True)
class TalkTime:
    """How much one person spoke in a meeting."""

    speaker: str | None
    seconds: float  # a line that came with no length adds none
    lines: int


@dataclass(frozen=True, slots=True)
class Attendance:
    lines: int
    speakers: tuple[str, ...]  # in the order that they first spoke
