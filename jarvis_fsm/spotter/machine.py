"""The audit machine, of which there is one for each prompt and for each end of a turn."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition


class CheckedTurn(StrEnum):
    PROMPT = auto()
    REPLY = auto()


class AuditState(StrEnum):
    RAISED = auto()
    SKIPPED = auto()
    BLOCKED = auto()
    RUNNING = auto()
    FAILED = auto()
    CLEAR = auto()
    FOUND = auto()
    DELIVERED = auto()
    LATE = auto()  # on the dashboard only


class Trigger(StrEnum):
    SKIP = auto()
    BLOCK = auto()
    START = auto()
    FAIL = auto()
    JUDGE = auto()
    DELIVER = auto()
    MISS = auto()


@dataclass(frozen=True, slots=True)
class Audit:
    """One check for forgotten tools. It holds names of tools, and never the prompt or the reply."""

    project: str
    session: str
    check: CheckedTurn
    at: datetime
    state: AuditState = AuditState.RAISED
    tools: tuple[str, ...] = ()
    id: int = 0


def has_findings(audit: Audit) -> bool:
    return bool(audit.tools)


TABLE: Table[AuditState, Trigger, Audit] = Table(
    "audit",
    AuditState.RAISED,
    (
        Transition(Trigger.SKIP, AuditState.RAISED, AuditState.SKIPPED),
        Transition(Trigger.BLOCK, AuditState.RAISED, AuditState.BLOCKED),
        Transition(Trigger.START, AuditState.RAISED, AuditState.RUNNING),
        Transition(Trigger.FAIL, AuditState.RUNNING, AuditState.FAILED),
        Transition(Trigger.JUDGE, AuditState.RUNNING, AuditState.FOUND, when=has_findings),
        Transition(Trigger.JUDGE, AuditState.RUNNING, AuditState.CLEAR),
        Transition(Trigger.DELIVER, AuditState.FOUND, AuditState.DELIVERED),
        Transition(Trigger.MISS, AuditState.FOUND, AuditState.LATE),
    ),
)
