"""The replies of queries and actions, as Python types. Each field has the name and meaning that it has in JSON."""

from datetime import date, datetime

from msgspec import Struct, field

from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.meeting import TalkTime
from jarvis_fsm.model.note import WhyLeft
from jarvis_fsm.model.states import Account, BudgetState, FireState, Mode, RetentionState
from jarvis_fsm.model.status import RecallStatus
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Command, Kind, Retraction


class Explanation(Struct, frozen=True):
    """The verdict on a line, and the way to it."""

    text: str
    verdict: Kind
    rule: str
    file: str
    line: int
    path: list[Text]
    request: str = ""
    mode: Mode | None = None
    command: Command | None = None
    retraction: Retraction | None = None


class Match(Struct, frozen=True):
    """Some lines of talk, or a request with its answer, that a search or recall found."""

    ts: datetime
    text: str
    line_ids: list[int]
    fire_id: int | None
    # Only a search gives these.
    meeting: int | None = None
    plain: str | None = None  # the text with no Markdown marks
    day: date | None = None


class CardProblem(Struct, frozen=True):
    cause: Cause
    text: Text


class Covered(Struct, frozen=True):
    """The talk that a summary or the minutes rest on."""

    start: datetime = field(name="from")
    end: datetime = field(name="to")
    partial: bool = False


class Card(Struct, frozen=True):
    """A fire, as the dashboard shows it."""

    id: int
    state: FireState
    label: Text
    ts: datetime
    task: str
    text: str
    request: str
    answer: str
    tokens: int
    dry_run: bool
    rule: str
    problem: CardProblem | None  # beside an answer, it says why that was cut
    parts_left: int = 0
    covered: Covered | None = None
    passages: list[Match] = []
    read: str | None = None  # how much of the meeting it rests on
    notes: list[Text] = []  # what the card says under the answer
    offer: Text | None = None  # of more work, which `Jarvis.accept_offer` starts
    retry_of: int | None = None  # the fire that it asks again
    teaches: bool = False  # whether "Not called" would teach anything
    copy: str = ""  # for the clipboard
    progress: Text | None = None  # what it is waiting for, when that is more than the agent's thinking


class Reply(Struct, frozen=True):
    """The answer to a request. A typed command has no card, and its `answer` says what it did."""

    answer: str
    card: Card | None = None


class TranscriptLine(Struct, frozen=True):
    id: int
    ts: datetime
    text: str
    speaker: str | None
    source: str
    verdict: Kind
    rule: str
    fire_id: int | None


class TranscriptPage(Struct, frozen=True):
    lines: list[TranscriptLine]
    more: bool


class Meeting(Struct, frozen=True):
    id: int
    title: str
    start: datetime
    end: datetime
    speakers: list[str]
    lines: int
    source: str
    imported_at: datetime | None
    minutes_id: int | None  # the card that holds its minutes
    note: str | None = None  # the path of its file in the notes folder


class MeetingWithMinutes(Meeting, frozen=True, kw_only=True):
    minutes: str | None  # Markdown
    talk_time: list[TalkTime] = []  # the longest first


class Task(Struct, frozen=True):
    """Something that a meeting's minutes give someone to do."""

    id: str
    text: str
    owner: str | None
    due: str | None  # in the words of the minutes
    due_date: date | None  # where those name one day
    meeting: int
    done: bool
    meeting_title: str = ""


class Fact(Struct, frozen=True):
    """Something that Jarvis was told to remember."""

    id: int
    text: str
    ts: datetime  # when it was last stated


class LearnedRule(Struct, frozen=True):
    id: int
    state: str
    kind: str
    pattern: str
    text: Text
    since: datetime
    count: int
    applied: int


class ModeStatus(Struct, frozen=True):
    state: Mode
    expires_at: datetime | None


class BudgetStatus(Struct, frozen=True):
    state: BudgetState
    account: Account
    spent: int
    cap: int
    calls_left: int
    has_room: bool | None = None  # for a call; None from a daemon of an earlier release
    stopped: Text | None = None  # why, while it is exhausted


class RulesStatus(Struct, frozen=True):
    ok: bool
    error: str | None
    warnings: list[Text]


class Alert(Struct, frozen=True):
    topic: str
    text: Text


class Timer(Struct, frozen=True):
    """A timer or a reminder that has yet to ring."""

    id: int  # of the card that set it
    due: datetime
    text: str  # its subject, if it has one
    seconds: float | None  # its length, unless it was set for a time of day


class Status(Struct, frozen=True, kw_only=True):
    name: str
    day: date
    now: datetime
    running: bool
    dashboard_url: str | None
    paused: bool
    mode: ModeStatus
    budget: BudgetStatus
    rules: RulesStatus
    alerts: list[Alert]
    meeting: Meeting | None = None  # the one that is going on in the room
    retention: RetentionState = RetentionState.CURRENT
    timers: list[Timer] = []  # the soonest first


class State(Status, frozen=True):
    """The status, with today's fires."""

    fires: list[Card]
    recall: RecallStatus | None = None  # None from a daemon of an earlier release


class NoteLeft(Struct, frozen=True):
    """A file in the notes folder that forgetting did not delete."""

    path: str
    why: WhyLeft
    text: Text


class Changes(Status, frozen=True):
    """The status after an action, with the fires and lines that the action changed."""

    fires: list[Card]
    lines: list[TranscriptLine]
    notes_left: list[NoteLeft] = []
