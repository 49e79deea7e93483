"""The budget machine. Only a person, or a rule that lets midnight act for one, leaves `exhausted`."""

from dataclasses import dataclass
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import BudgetState


class Trigger(StrEnum):
    REVIEW = auto()  # the spending, the cap or the day has changed
    REFUSE = auto()  # a call does not fit
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    spent: int
    cap: int
    warning_percent: float
    needed: int  # the least that a call costs

    @property
    def left(self) -> int:
        return max(0, self.cap - self.spent)


def past_warning_line(standing: Standing) -> bool:
    return standing.spent * 100 >= standing.cap * standing.warning_percent


def has_room(standing: Standing) -> bool:
    return standing.left >= standing.needed


def well_within_cap(standing: Standing) -> bool:
    return has_room(standing) and not past_warning_line(standing)


TABLE: Table[BudgetState, Trigger, Standing] = Table(
    "budget",
    BudgetState.OK,
    (
        Transition(Trigger.REVIEW, BudgetState.OK, BudgetState.WARNING, when=past_warning_line),
        Transition(Trigger.REFUSE, BudgetState.OK, BudgetState.WARNING),
        Transition(Trigger.REVIEW, BudgetState.WARNING, BudgetState.OK, when=well_within_cap),
        Transition(Trigger.REFUSE, BudgetState.WARNING, BudgetState.EXHAUSTED),
        Transition(Trigger.RESUME, BudgetState.EXHAUSTED, BudgetState.OK, when=well_within_cap),
        Transition(Trigger.RESUME, BudgetState.EXHAUSTED, BudgetState.WARNING, when=has_room),
    ),
)
