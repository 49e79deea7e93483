"""The lifecycle of something that must be restarted to take new settings: the waiting agent, Whisper, the microphone.

A restart begins only from `idle` or `stopped`, so a change that comes at any other time is held, never dropped.
"""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition


class ProcessState(StrEnum):
    STOPPED = auto()
    STARTING = auto()
    IDLE = auto()
    BUSY = auto()


class Trigger(StrEnum):
    START = auto()
    SETTLE = auto()  # the start has ended, well or badly
    USE = auto()
    RELEASE = auto()


def is_running(running: bool) -> bool:
    return running


TABLE: Table[ProcessState, Trigger, bool] = Table(
    "process",
    ProcessState.STOPPED,
    (
        Transition(Trigger.START, ProcessState.STOPPED, ProcessState.STARTING),
        Transition(Trigger.START, ProcessState.IDLE, ProcessState.STARTING),
        Transition(Trigger.SETTLE, ProcessState.STARTING, ProcessState.IDLE, when=is_running),
        Transition(Trigger.SETTLE, ProcessState.STARTING, ProcessState.STOPPED),
        Transition(Trigger.USE, ProcessState.IDLE, ProcessState.BUSY),
        Transition(Trigger.RELEASE, ProcessState.BUSY, ProcessState.IDLE),
    ),
)
