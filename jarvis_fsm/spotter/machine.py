"""The audit machine, of which there is one for each prompt and for each end of a turn."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.spotter.host import Host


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
    LATE = auto()  # it missed its prompt, and waits for the next chance
    DELIVERED_LATE = auto()
    STALE = auto()
    NEEDLESS = auto()  # each of its tools has been used, muted, dismissed or just named


class Trigger(StrEnum):
    SKIP = auto()
    BLOCK = auto()
    START = auto()
    FAIL = auto()
    JUDGE = auto()
    DELIVER = auto()
    MISS = auto()
    EXPIRE = auto()
    WITHDRAW = auto()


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
    host: Host = Host.CLAUDE
    outcome_id: int = 0  # its row in the record that `stats` reads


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
        Transition(Trigger.WITHDRAW, AuditState.FOUND, AuditState.NEEDLESS),
        Transition(Trigger.DELIVER, AuditState.LATE, AuditState.DELIVERED_LATE),
        Transition(Trigger.WITHDRAW, AuditState.LATE, AuditState.NEEDLESS),
        Transition(Trigger.EXPIRE, AuditState.LATE, AuditState.STALE),
    ),
)
