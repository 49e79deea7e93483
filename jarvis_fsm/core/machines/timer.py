"""The timer machine, of which there is one for each timer or reminder."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import TimerState
from jarvis_fsm.model.timer import Timer


class Trigger(StrEnum):
    TICK = auto()  # someone is there to hear a ring, and the clock has been read
    CANCEL = auto()
    RETRACT = auto()  # the card that set it
    UNDO = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    timer: Timer
    now: datetime
    late_after: timedelta


def is_due(reading: Reading) -> bool:
    return reading.timer.due <= reading.now


def clock_was_ahead(reading: Reading) -> bool:
    """It seemed to ring late, and yet its time is still to come."""
    timer = reading.timer
    rang_late = timer.rang_at is not None and timer.rang_at - timer.due > reading.late_after
    return rang_late and timer.set_at <= reading.now < timer.due


TABLE: Table[TimerState, Trigger, Reading] = Table(
    "timer",
    TimerState.RUNNING,
    (
        Transition(Trigger.TICK, TimerState.RUNNING, TimerState.RUNG, when=is_due),
        Transition(Trigger.CANCEL, TimerState.RUNNING, TimerState.CANCELLED),
        Transition(Trigger.RETRACT, TimerState.RUNNING, TimerState.RETRACTED),
        Transition(Trigger.UNDO, TimerState.RETRACTED, TimerState.RUNNING),
        Transition(Trigger.TICK, TimerState.RUNG, TimerState.RUNNING, when=clock_was_ahead),
    ),
)
