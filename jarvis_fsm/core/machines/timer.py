"""The timer machine, of which there is one for each timer or reminder."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import TimerState


class Trigger(StrEnum):
    TICK = auto()  # someone is there to hear a ring, and the clock has been read
    CANCEL = auto()
    RETRACT = auto()  # the card that set it
    UNDO = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    rings_at: datetime
    now: datetime


def is_due(reading: Reading) -> bool:
    return reading.rings_at <= reading.now


TABLE: Table[TimerState, Trigger, Reading] = Table(
    "timer",
    TimerState.RUNNING,
    (
        Transition(Trigger.TICK, TimerState.RUNNING, TimerState.RUNG, when=is_due),
        Transition(Trigger.CANCEL, TimerState.RUNNING, TimerState.CANCELLED),
        Transition(Trigger.RETRACT, TimerState.RUNNING, TimerState.RETRACTED),
        Transition(Trigger.UNDO, TimerState.RETRACTED, TimerState.RUNNING),
    ),
)
