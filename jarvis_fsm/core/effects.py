"""Everything that the orchestrator can ask of the world.

A type from `model` among the effects means "store this". All that one
event stores, with its log records, goes in one transaction, before any other effect is run.
"""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.ledger import Charge, ListeningTime, SavedState
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.meeting import Boundary, Meeting
from jarvis_fsm.model.memory import Part, TimeSpan
from jarvis_fsm.model.note import WhyLeft
from jarvis_fsm.model.rules import Outlet
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text

LOG_VERSION = 1


@dataclass(frozen=True, slots=True)
class Log:
    """One record of `action_log.jsonl`."""

    record: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Erase:
    """The talk that began in this span, from every table and file."""

    start: datetime
    end: datetime
    track: int | None = None  # None is every track
    expired: bool = False  # by retention, and not because a person asked

    @property
    def span(self) -> TimeSpan:
        return TimeSpan(self.start, self.end, self.track)


@dataclass(frozen=True, slots=True)
class DropMeeting:
    """None of its lines is left."""

    id: int


@dataclass(frozen=True, slots=True)
class ForgetNotes:
    """Delete this meeting's files in the notes folder, but for those that the user has edited."""

    meeting_id: int


@dataclass(frozen=True, slots=True)
class RelabelLines:
    """Give a speaker's lines in this span another name."""

    span: TimeSpan
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class StartAgent:
    fire_id: int
    question: Question
    run: int = 0  # which of the fire's runs, when several go side by side
    shown: bool = True  # whether its reply appears on the card as it is written


@dataclass(frozen=True, slots=True)
class StopAgent:
    """Each of the fire's runs still ends in `AgentFinished`, with what it spent."""

    fire_id: int


@dataclass(frozen=True, slots=True)
class Notify:
    """For the outlets beyond the dashboard. It holds no talk."""

    text: Text
    outlets: tuple[Outlet, ...]


@dataclass(frozen=True, slots=True)
class WriteReport:
    monday: date


@dataclass(frozen=True, slots=True)
class RebuildExports:
    pass


@dataclass(frozen=True, slots=True)
class Refuse:
    """What a person asked for cannot be done, and nothing was changed for it."""

    reason: Text
    code: str = ErrorCode.WRONG_STATE


@dataclass(frozen=True, slots=True)
class Transitioned:
    """Any machine has taken a step."""

    machine: str
    source: StrEnum
    dest: StrEnum
    reason: str


@dataclass(frozen=True, slots=True)
class FireStepped:
    fire: Fire  # as it is after the step
    source: FireState


@dataclass(frozen=True, slots=True)
class TalkErased:
    """Some lines are gone, so whatever shows or says them must stop."""


@dataclass(frozen=True, slots=True)
class NoteLeft:
    """A note of forgotten talk was not deleted. The engine adds this, once it has looked at the file."""

    path: str
    why: WhyLeft


@dataclass(frozen=True, slots=True)
class ArrivedExpired:
    """A line was stored that is already older than `privacy.keep_days`."""


@dataclass(frozen=True, slots=True)
class JobAsked:
    job: str


News = (
    Transitioned | FireStepped | TalkErased | NoteLeft | ArrivedExpired | JobAsked
)  # for the daemon to react to
MeetingChange = Meeting | Boundary | DropMeeting | ForgetNotes | RelabelLines
Stored = (
    Line | Fire | Fact | Charge | Lesson | Part | ListeningTime | SavedState | Log | Erase | MeetingChange
)
Effect = Stored | News | StartAgent | StopAgent | Notify | WriteReport | RebuildExports | Refuse
