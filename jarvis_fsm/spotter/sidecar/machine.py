"""One run of the sidecar: its record, which is what is saved, and its machine."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.text import Text


class Workflow(StrEnum):
    RISK_CHECK = "risk-check"
    REVIEW = auto()
    EXPLORE = auto()
    OPINION = auto()
    WORK = auto()


class RunState(StrEnum):
    PLANNED = auto()
    LOOKING = auto()
    ANSWERED = auto()
    EDITING = auto()
    CHECKING = auto()
    REFUSED = auto()
    UNCHANGED = auto()
    ACCEPTED = auto()
    FAILED = auto()
    INTERRUPTED = auto()


class Trigger(StrEnum):
    LOOK = auto()
    APPROVE = auto()
    REPLY = auto()
    JUDGE = auto()
    FAIL = auto()
    INTERRUPT = auto()


class Breach(StrEnum):
    """Why a change is refused."""

    OUTSIDE = auto()
    LINK_OUT = auto()
    GIT_DATA = auto()
    NOT_A_FILE = auto()
    OWN_COMMIT = auto()


@dataclass(frozen=True, slots=True)
class Violation:
    path: str
    breach: Breach


@dataclass(frozen=True, slots=True)
class Finding:
    """A copy, since Spotter keeps only its latest findings."""

    id: int
    check: str
    tools: Mapping[str, str]  # their descriptions, by name


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    workflow: Workflow
    project: str
    at: datetime
    text: str
    state: RunState = RunState.PLANNED
    finding: Finding | None = None
    reply: Mapping[str, Any] | None = None
    tokens: int = 0
    problem: Text | None = None
    # The rest is for `work`. Paths start at the repository's root.
    allowed: tuple[str, ...] = ()
    base: str | None = None
    changed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    violations: tuple[Violation, ...] = ()
    branch: str | None = None
    worktree: str | None = None


def has_violations(run: Run) -> bool:
    return bool(run.violations)


def has_changes(run: Run) -> bool:
    return bool(run.changed)


TABLE: Table[RunState, Trigger, Run] = Table(
    "sidecar",
    RunState.PLANNED,
    (
        Transition(Trigger.LOOK, RunState.PLANNED, RunState.LOOKING),
        Transition(Trigger.REPLY, RunState.LOOKING, RunState.ANSWERED),
        Transition(Trigger.APPROVE, RunState.PLANNED, RunState.EDITING),
        Transition(Trigger.REPLY, RunState.EDITING, RunState.CHECKING),
        Transition(Trigger.JUDGE, RunState.CHECKING, RunState.REFUSED, when=has_violations),
        Transition(Trigger.JUDGE, RunState.CHECKING, RunState.ACCEPTED, when=has_changes),
        Transition(Trigger.JUDGE, RunState.CHECKING, RunState.UNCHANGED),
        Transition(Trigger.FAIL, RunState.LOOKING, RunState.FAILED),
        Transition(Trigger.FAIL, RunState.EDITING, RunState.FAILED),
        Transition(Trigger.FAIL, RunState.CHECKING, RunState.FAILED),
        Transition(Trigger.INTERRUPT, RunState.LOOKING, RunState.INTERRUPTED),
        Transition(Trigger.INTERRUPT, RunState.EDITING, RunState.INTERRUPTED),
    ),
)
