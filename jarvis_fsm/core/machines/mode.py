"""The mode machine. Meeting and learning are timed, and fall back to standby."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import Mode


class Trigger(StrEnum):
    CHOOSE_STANDBY = auto()
    CHOOSE_MEETING = auto()
    CHOOSE_LEARNING = auto()
    EXTEND = auto()
    EXPIRE = auto()


TABLE: Table[Mode, Trigger, None] = Table(
    "mode",
    Mode.STANDBY,
    (
        Transition(Trigger.CHOOSE_MEETING, Mode.STANDBY, Mode.MEETING),
        Transition(Trigger.CHOOSE_LEARNING, Mode.STANDBY, Mode.LEARNING),
        Transition(Trigger.CHOOSE_STANDBY, Mode.MEETING, Mode.STANDBY),
        Transition(Trigger.CHOOSE_LEARNING, Mode.MEETING, Mode.LEARNING),
        Transition(Trigger.EXTEND, Mode.MEETING, Mode.MEETING),
        Transition(Trigger.EXPIRE, Mode.MEETING, Mode.STANDBY),
        Transition(Trigger.CHOOSE_STANDBY, Mode.LEARNING, Mode.STANDBY),
        Transition(Trigger.CHOOSE_MEETING, Mode.LEARNING, Mode.MEETING),
        Transition(Trigger.EXTEND, Mode.LEARNING, Mode.LEARNING),
        Transition(Trigger.EXPIRE, Mode.LEARNING, Mode.STANDBY),
    ),
)
