"""What a task is.

When a fire reaches the front of the queue, its task's `plan` says what to do: reply at once, decline, or ask the agent.
Each reply of the agent's goes to `receive`. If that gives no answer yet, the fire queues again and `plan` is asked anew.
A task keeps no state of its own between those calls. All of it is in its details, so it carries on after a restart.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from jarvis_fsm.core.context import Context
from jarvis_fsm.model.answer import Outcome, Problem, Question, Source
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.text import Text, is_english

if TYPE_CHECKING:
    from jarvis_fsm.core.budget import Budget
    from jarvis_fsm.core.events import Event
    from jarvis_fsm.core.fires import Fires
    from jarvis_fsm.hearing.request import ParsedRequest

D = TypeVar("D")


@dataclass(frozen=True, slots=True)
class PlannedRun:
    """One question for the agent, with the tokens to reserve for it."""

    question: Question
    prompt_tokens: int
    answer_tokens: int
    shown: bool = True  # whether its reply is for the card, and appears there as it is written


@dataclass(frozen=True, slots=True)
class AskAgent:
    """Start these runs, side by side."""

    runs: tuple[PlannedRun, ...]
    cap: int  # a run that uses more than this is marked on the card
    mode: Mode  # the mode whose daily cap they count against

    @property
    def tokens(self) -> int:
        return sum(run.prompt_tokens + run.answer_tokens for run in self.runs)


@dataclass(frozen=True, slots=True)
class Post:
    """Post this, with no run and no tokens. An instant task may have `does` handled too, as if a person had sent it."""

    text: str
    does: "Event | None" = None


@dataclass(frozen=True, slots=True)
class Decline:
    problem: Problem
    blocked: bool = False  # by a budget, as opposed to failed


Plan = AskAgent | Post | Decline


@dataclass(frozen=True, slots=True)
class CardButton:
    label: Text
    action: str  # `POST /api/<action>`, with the fire's `id` and `body`
    body: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CardExtras:
    """What a task adds to the request and the answer that every card has."""

    tag: Text | None = None
    notes: tuple[Text, ...] = ()  # under the answer: what it rests on, or how far the work has got
    sources: tuple[Source, ...] = ()
    buttons: tuple[CardButton, ...] = ()
    offer: Text | None = None  # a button that starts more work, through the task's `take_offer`
    read: str | None = None  # a code for how much of the meeting it rests on
    parts_left: int = 0
    partial: bool = False  # it rests on less of the talk than was asked about
    follow_up: bool = False  # it adds to the card that it was started from, and does not replace that
    progress: Text | None = None  # what it is waiting for, when that is more than the agent's thinking


@dataclass
class Assignment(Generic[D]):
    """One fire in a task's hands. The task may replace `fire` and `details`, and both are saved."""

    context: Context
    fires: "Fires"
    budget: "Budget"  # of the account that pays
    mode: Mode
    fire: Fire
    details: D
    mode_expires_at: datetime | None = None

    @property
    def asked_at(self) -> datetime:
        """When the request began. A retry is about the moment of the line that first asked."""
        call = self.context.history.line(self.fire.line_id) if self.fire.line_id else None
        return call.utterance.start if call else self.fire.spoken_at

    def in_callers_language(self, text: Text) -> str:
        return text["en" if is_english(self.fire.request) else "ja"]

    def result(self) -> Fire:
        return replace(self.fire, details=to_plain(self.details))


@dataclass(frozen=True, slots=True)
class NoDetails:
    """For a task that has nothing to keep."""


class Task(Protocol[D]):
    """Subclass it for the defaults. `D` is the task's own data: a dataclass with a default for each field."""

    name: TaskName
    details: type[D]
    priority: int = 1  # of the tasks that take a request, the highest gets it
    in_background: bool = False  # it waits behind calls, never grows too old, and is not read aloud
    waits_for_more: bool = True  # when its request sounds unfinished, as one that ends in で does
    is_instant: bool = (
        False  # it never asks the agent, so it waits for nothing, and later prompts leave its card out
    )

    @property
    def title(self) -> Text:
        """What stands for the request when a button started it."""
        return Text(self.name, self.name)

    def takes(self, request: "ParsedRequest", rules: Rules) -> bool: ...

    def lacks_the_rest(self, request: str, rules: Rules) -> bool:
        """Whether a request that sounds whole is still to be joined to the next words, as 「覚えておいて」 is."""
        return False

    def account(self, usual: Account) -> Account:
        """Which account pays."""
        return usual

    def plan(self, assignment: Assignment[D]) -> Plan: ...

    def receive(self, assignment: Assignment[D], run: int, outcome: Outcome) -> str | None:
        """Take the reply to `AskAgent.runs[run]`, and give the card's answer, or None to plan again."""
        return outcome.answer

    def take_offer(self, details: D) -> D | None:
        """The details for a new fire that does what this one's card offered. None if it offered nothing."""
        return None

    def card(self, fire: Fire, details: D) -> CardExtras:
        return CardExtras()


def details_of(task: Task[D], fire: Fire) -> D:
    return read_as(task.details, fire.details)
