"""The saved state of the mode and budget machines, and the charges against a budget."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from jarvis_fsm.model.answer import Usage
from jarvis_fsm.model.notice import Notice
from jarvis_fsm.model.states import Account, BudgetState, Mode, RetentionState
from jarvis_fsm.model.timer import Timer


@dataclass(frozen=True, slots=True)
class Charge:
    at: datetime
    account: Account
    mode: Mode
    fire_id: int
    usage: Usage


@dataclass(frozen=True, slots=True)
class ListeningTime:
    """Time that Jarvis has just spent listening, or running but unable to hear."""

    at: datetime
    listened_seconds: float
    deaf_seconds: float


@dataclass(frozen=True, slots=True)
class SavedBudget:
    state: BudgetState = BudgetState.OK
    day: date | None = None
    extra_tokens: int = 0  # granted by a person, for `day` alone
    refused_tokens: int = 0  # what the call that exhausted it needed
    exhausted_at: datetime | None = None  # when that last happened


@dataclass(frozen=True, slots=True)
class SavedRetention:
    state: RetentionState = RetentionState.CURRENT
    leapt_at: datetime | None = None  # when a leap in the clock or in `keep_days` was first seen
    leapt_to: datetime | None = None  # what it would have erased up to
    held_days: int = 0  # how many days have talk that has expired and is being kept


@dataclass(frozen=True, slots=True)
class SavedState:
    """Everything that the orchestrator holds between events, apart from its open fires."""

    mode: Mode = Mode.STANDBY
    mode_expires_at: datetime | None = None
    paused: bool = False
    account: Account = Account.LIVE
    budgets: Mapping[Account, SavedBudget] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    monday: date | None = None  # of the week whose report is still to be written
    kept_since: datetime | None = None  # what retention last erased up to
    last_fire_id: int = 0
    last_line_id: int = 0
    retention: SavedRetention = SavedRetention()
    paused_at: datetime | None = None  # the start and the end of the latest pause
    resumed_at: datetime | None = None
    timers: tuple[Timer, ...] = ()

    def was_paused(self, at: datetime) -> bool:
        return bool(self.paused_at and self.resumed_at and self.paused_at <= at < self.resumed_at)
