"""Everything that can happen to the orchestrator."""

from dataclasses import dataclass
from datetime import date, datetime

from jarvis_fsm.model.answer import Outcome
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.lesson import WrittenRule
from jarvis_fsm.model.meeting import MeetingRef
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.rules import LearnedRules
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.timer import Timer
from jarvis_fsm.model.verdict import Retraction


@dataclass(frozen=True, slots=True)
class Started:
    """A daemon is there to run agents. Until then, and after `Stopping`, calls only queue."""

    account: Account
    attended: bool = True  # False if it is there for one command only, and so must ring no timer


@dataclass(frozen=True, slots=True)
class Stopping:
    pass


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    settings: Settings


@dataclass(frozen=True, slots=True)
class Heard:
    utterance: Utterance


@dataclass(frozen=True, slots=True)
class Transcribing:
    """When the oldest speech that has no text yet began. Windows stay open for it."""

    since: datetime | None


@dataclass(frozen=True, slots=True)
class SpeechLost:
    start: datetime
    end: datetime
    source: str


@dataclass(frozen=True, slots=True)
class InputEnded:
    pass


@dataclass(frozen=True, slots=True)
class Typed:
    """A request typed to Jarvis, which needs no name."""

    text: str
    meeting: MeetingRef | None = None  # it is about this one alone


@dataclass(frozen=True, slots=True)
class AnswerThis:
    fire_id: int


@dataclass(frozen=True, slots=True)
class AnswerLine:
    """A person says that this line of the transcript was a call."""

    line_id: int


@dataclass(frozen=True, slots=True)
class AcceptRule:
    rule: str  # its id or its pattern


@dataclass(frozen=True, slots=True)
class ForgetRule:
    rule: str


@dataclass(frozen=True, slots=True)
class RestoreRule:
    rule: str


@dataclass(frozen=True, slots=True)
class LessonsWritten:
    """`learned.yaml` now shows everything that was owed to it."""

    learned: LearnedRules


@dataclass(frozen=True, slots=True)
class LessonsFound:
    """What the owner has changed in `ng_patterns.md`, and what other homes have written in the persona file."""

    added: tuple[WrittenRule, ...] = ()
    deleted: tuple[str, ...] = ()  # keys
    shared: tuple[WrittenRule, ...] = ()


@dataclass(frozen=True, slots=True)
class CloseNotice:
    notice_id: str
    pressed: bool  # by its button, rather than dismissed


@dataclass(frozen=True, slots=True)
class TimeListened:
    listened_seconds: float
    deaf_seconds: float


@dataclass(frozen=True, slots=True)
class AgentFinished:
    fire_id: int
    outcome: Outcome
    run: int | None = None  # as in `StartAgent`; None is the first that has not ended


@dataclass(frozen=True, slots=True)
class ChooseMode:
    mode: Mode


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool
    reason: str = "chosen"


@dataclass(frozen=True, slots=True)
class ResumeBudget:
    extra_tokens: int = 0


@dataclass(frozen=True, slots=True)
class Retract:
    fire_id: int | None = None  # None is the latest
    retraction: Retraction = Retraction.FALSE_FIRE


@dataclass(frozen=True, slots=True)
class Undo:
    fire_id: int


@dataclass(frozen=True, slots=True)
class WriteMinutes:
    span: TimeSpan | None = None  # None is the last meeting
    meeting: MeetingRef | None = None  # in place of a span
    day: date | None = None  # the same


@dataclass(frozen=True, slots=True)
class LookUp:
    fire_id: int


@dataclass(frozen=True, slots=True)
class AcceptOffer:
    """A person has taken up what this fire's card offers."""

    fire_id: int


@dataclass(frozen=True, slots=True)
class StopFire:
    fire_id: int


@dataclass(frozen=True, slots=True)
class Speaking:
    """Jarvis has begun to say this aloud, or with no text has stopped."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class Forget:
    start: datetime
    end: datetime
    by_arrival: bool = False  # also what came in then under a wrong time


@dataclass(frozen=True, slots=True)
class Strike:
    """Erase the talk that this fire asked to take off the record. Its card stays, to say so."""

    span: TimeSpan
    fire_id: int


@dataclass(frozen=True, slots=True)
class ForgetExpired:
    """Erase the expired talk that retention is holding back."""


@dataclass(frozen=True, slots=True)
class ForgetMeeting:
    meeting: MeetingRef


@dataclass(frozen=True, slots=True)
class AddFact:
    text: str


@dataclass(frozen=True, slots=True)
class RemoveFact:
    fact_id: int


@dataclass(frozen=True, slots=True)
class SaveFact:
    """Store a fact as a card has just said that it is."""

    fact: Fact


@dataclass(frozen=True, slots=True)
class ImportMeeting:
    """Talk from a file, to be stored as it is. It is never judged, so it cannot call, command or teach."""

    utterances: tuple[Utterance, ...]
    start: datetime
    source: str
    digest: str
    title: str = ""
    first_batch: int | None = None  # store only this many lines now, and the rest by `ImportMore`


@dataclass(frozen=True, slots=True)
class ImportMore:
    meeting_id: int
    utterances: tuple[Utterance, ...]
    is_last: bool


@dataclass(frozen=True, slots=True)
class RenameMeeting:
    meeting: MeetingRef
    title: str  # an empty one gives the title back to the minutes


@dataclass(frozen=True, slots=True)
class RenameSpeaker:
    meeting: MeetingRef
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class TickTodos:
    ids: tuple[str, ...]
    done: bool


@dataclass(frozen=True, slots=True)
class SetTimer:
    timer: Timer
    replaces: tuple[int, ...] = ()  # the timers to cancel for it


@dataclass(frozen=True, slots=True)
class CancelTimers:
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Export:
    """Write every exported file again."""


AboutMeeting = Typed | WriteMinutes | RenameMeeting | RenameSpeaker | ForgetMeeting
Event = (
    Started
    | Stopping
    | Tick
    | SettingsChanged
    | Heard
    | Transcribing
    | SpeechLost
    | InputEnded
    | Typed
    | AnswerThis
    | AnswerLine
    | AcceptRule
    | ForgetRule
    | RestoreRule
    | LessonsWritten
    | LessonsFound
    | CloseNotice
    | TimeListened
    | AgentFinished
    | ChooseMode
    | Pause
    | ResumeBudget
    | Retract
    | Undo
    | WriteMinutes
    | LookUp
    | AcceptOffer
    | StopFire
    | Speaking
    | Forget
    | ForgetExpired
    | Strike
    | ForgetMeeting
    | AddFact
    | RemoveFact
    | SaveFact
    | ImportMeeting
    | ImportMore
    | RenameMeeting
    | RenameSpeaker
    | TickTodos
    | SetTimer
    | CancelTimers
    | Export
)
