"""The fire machine, of which there is one for each time the name is heard."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.states import FireState


class Trigger(StrEnum):
    PASS = auto()
    WAIT = auto()
    IGNORE = auto()
    RESERVE = auto()
    BLOCK = auto()
    MISS = auto()
    START = auto()
    POST = auto()
    YIELD = auto()  # its task needs more runs, and goes back into the queue
    REUSE = auto()  # its task has the answer with no run
    FAIL = auto()
    RETRACT = auto()
    UNDO = auto()
    ANNOUNCE = auto()  # nobody has called, and Jarvis has something to say


def has_answer(fire: Fire) -> bool:
    """An answer cut at the output cap is as whole as it can be."""
    return bool(fire.answer) and (fire.problem is None or fire.problem.cause is Cause.OUTPUT_CAP)


def was_blocked(fire: Fire) -> bool:
    return fire.trace[-2].state is FireState.BLOCKED


def had_failed(fire: Fire) -> bool:
    return fire.trace[-2].state is FireState.FAILED


TABLE: Table[FireState, Trigger, Fire] = Table(
    "fire",
    FireState.HEARD,
    (
        Transition(Trigger.PASS, FireState.HEARD, FireState.FILTERED),
        Transition(Trigger.WAIT, FireState.HEARD, FireState.AWAITING),
        Transition(Trigger.IGNORE, FireState.HEARD, FireState.IGNORED),
        Transition(Trigger.ANNOUNCE, FireState.HEARD, FireState.POSTED),
        Transition(Trigger.PASS, FireState.AWAITING, FireState.FILTERED),
        Transition(Trigger.IGNORE, FireState.AWAITING, FireState.IGNORED),
        Transition(Trigger.RESERVE, FireState.FILTERED, FireState.BUDGET_CHECKED),
        Transition(Trigger.BLOCK, FireState.FILTERED, FireState.BLOCKED),
        Transition(Trigger.MISS, FireState.FILTERED, FireState.MISSED),
        Transition(Trigger.FAIL, FireState.FILTERED, FireState.FAILED),
        Transition(Trigger.START, FireState.BUDGET_CHECKED, FireState.RUNNING),
        Transition(Trigger.POST, FireState.RUNNING, FireState.POSTED),
        Transition(Trigger.YIELD, FireState.RUNNING, FireState.FILTERED),
        Transition(Trigger.REUSE, FireState.FILTERED, FireState.POSTED),
        Transition(Trigger.FAIL, FireState.RUNNING, FireState.FAILED),
        Transition(Trigger.RETRACT, FireState.AWAITING, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.FILTERED, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.RUNNING, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.POSTED, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.BLOCKED, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.FAILED, FireState.RETRACTED),
        Transition(Trigger.RETRACT, FireState.MISSED, FireState.RETRACTED),
        Transition(Trigger.UNDO, FireState.RETRACTED, FireState.POSTED, when=has_answer),
        Transition(Trigger.UNDO, FireState.RETRACTED, FireState.BLOCKED, when=was_blocked),
        Transition(Trigger.UNDO, FireState.RETRACTED, FireState.FAILED, when=had_failed),
        Transition(Trigger.UNDO, FireState.RETRACTED, FireState.MISSED),
    ),
)
