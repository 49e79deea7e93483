"""The listening machine: whether Jarvis is paused. Only a person ends a pause."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import ListeningState


class Trigger(StrEnum):
    PAUSE = auto()
    RESUME = auto()


TABLE: Table[ListeningState, Trigger, None] = Table(
    "listening",
    ListeningState.LISTENING,
    (
        Transition(Trigger.PAUSE, ListeningState.LISTENING, ListeningState.PAUSED),
        Transition(Trigger.RESUME, ListeningState.PAUSED, ListeningState.LISTENING),
    ),
)
