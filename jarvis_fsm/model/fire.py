"""A fire: one hearing of the name, from the words to the card."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any, cast

from jarvis_fsm.model.answer import Problem
from jarvis_fsm.model.memory import Passage, TimeSpan
from jarvis_fsm.model.released_fields import with_released_fields
from jarvis_fsm.model.states import Account, FireState, Mode
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Naming, Retraction


class TaskName(StrEnum):
    """Which task takes a fire. Any name is valid, as in `TaskName("timer")`, so a new task needs no line here."""

    ANSWER = auto()
    SUMMARY = auto()
    MINUTES = auto()
    LOOK_UP = auto()

    @classmethod
    def _missing_(cls, value: object) -> "TaskName":
        name = str.__new__(cls, value)
        name._name_, name._value_ = str(value).upper(), str(value)
        return cast(TaskName, cls._value2member_map_.setdefault(value, name))


@dataclass(frozen=True, slots=True)
class Step:
    """One entry in a fire's trace: the state that it entered, when and why."""

    at: datetime
    state: FireState
    reason: str


@dataclass(frozen=True, slots=True)
class Wait:
    """An awaiting fire's window for the rest of its request."""

    speech_until: datetime  # speech that begins by then is joined
    due: datetime  # when to stop waiting, unless such speech is still being transcribed
    fires: bool  # whether what was heard so far is worth answering alone
    cut: bool = False  # the speaker never paused, so the rest is joined with no comma
    speaker: str | None = None  # whose words it waits for, where that is known for sure


@dataclass(frozen=True, slots=True)
class Reservation:
    """Tokens set aside for a fire's runs until their real use is known."""

    prompt_tokens: int
    answer_tokens: int
    mode: Mode
    fire_cap: int

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.answer_tokens


@with_released_fields
@dataclass(frozen=True, slots=True)
class Fire:
    id: int
    state: FireState
    trace: tuple[Step, ...]
    account: Account
    mode: Mode
    text: str  # everything that was heard
    request: str
    rule: str
    reason: Text
    spoken_at: datetime
    spoken_until: datetime
    lag: timedelta = timedelta()  # how far a recording's clock is behind ours
    lead: str = ""
    naming: Naming | None = None
    line_id: int | None = None  # where the call begins in the transcript
    by_request: bool = False  # typed or clicked, so no rule let it through
    reported_miss: bool = False
    parent_id: int | None = None  # the fire that "answer this" was chosen on
    wait: Wait | None = None
    reservation: Reservation | None = None  # held from the start of a run until it is settled
    prompt: str = ""  # kept for a dry run only, whose card shows it
    answer: str = ""
    tokens: int = 0
    over_cap: bool = False
    problem: Problem | None = None
    retraction: Retraction | None = None
    task: TaskName = TaskName.ANSWER
    # The talk that it rests on, whatever the task. Forgetting goes by these two.
    passages: tuple[Passage, ...] = ()
    covered: TimeSpan | None = None
    _: KW_ONLY
    forgotten: bool = False  # its words are erased, and only its figures are left
    speaker: str | None = None  # who called, where that is known
    about: TimeSpan | None = None  # the talk that it was pointed at, when not by its own words
    is_instant: bool = False  # its task is one that Jarvis does itself, with no agent
    talk_shown: TimeSpan | None = None  # the lines leading up to the call that its prompt held
    fact_ids: tuple[int, ...] = ()  # the facts that its prompt or its card held
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the task's own data, as JSON
    retry_of: int | None = None  # the last attempt at the same thing, whose place it takes

    @property
    def heard_at(self) -> datetime:
        return self.trace[0].at

    @property
    def changed_at(self) -> datetime:
        return self.trace[-1].at

    @property
    def open(self) -> bool:
        """Whether anything is still to happen to it unasked."""
        return self.reservation is not None or self.state in (FireState.AWAITING, FireState.FILTERED)

    @property
    def is_call(self) -> bool:
        return any(step.state is FireState.FILTERED for step in self.trace)

    @property
    def has_run(self) -> bool:
        return self.rounds > 0

    @property
    def rounds(self) -> int:
        """How many times it has gone to the agent."""
        return sum(step.state is FireState.RUNNING for step in self.trace)

    @property
    def teaches(self) -> bool:
        """Whether "not called" would tell the rules anything: they let it through, or it was reported as their miss."""
        judged = self.reported_miss or not self.by_request
        return judged and self.naming is not None and self.state is not FireState.IGNORED

    @property
    def is_false_fire(self) -> bool:
        """One that a person asked for is not the rules' fault."""
        return self.retraction is Retraction.FALSE_FIRE and not self.by_request

    @property
    def is_answered(self) -> bool:
        """In whole, or about to be."""
        return self.open or (self.state is FireState.POSTED and not self.problem)

    def without_words(self) -> "Fire":
        return replace(
            self,
            text="",
            request="",
            lead="",
            prompt="",
            answer="",
            reason=Text("It was forgotten.", "消去済みです。"),
            passages=(),
            details={},
            speaker=None,
            naming=None,
            problem=self.problem and Problem(self.problem.cause),
            forgotten=True,
        )
