"""The microphone's lifecycle. Every state but `listening` is shown to the user with its mend."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition


class MicrophoneState(StrEnum):
    OPENING = auto()
    LISTENING = auto()
    NO_SIGNAL = auto()
    UNAVAILABLE = auto()
    PAUSED = auto()


class Trigger(StrEnum):
    OPEN = auto()
    LOSE = auto()
    FLATLINE = auto()
    SOUND = auto()
    PAUSE = auto()
    RESUME = auto()


TABLE: Table[MicrophoneState, Trigger, None] = Table(
    "microphone",
    MicrophoneState.OPENING,
    (
        Transition(Trigger.OPEN, MicrophoneState.OPENING, MicrophoneState.LISTENING),
        Transition(Trigger.LOSE, MicrophoneState.OPENING, MicrophoneState.UNAVAILABLE),
        Transition(Trigger.FLATLINE, MicrophoneState.LISTENING, MicrophoneState.NO_SIGNAL),
        Transition(Trigger.LOSE, MicrophoneState.LISTENING, MicrophoneState.UNAVAILABLE),
        Transition(Trigger.SOUND, MicrophoneState.NO_SIGNAL, MicrophoneState.LISTENING),
        Transition(Trigger.LOSE, MicrophoneState.NO_SIGNAL, MicrophoneState.UNAVAILABLE),
        Transition(Trigger.OPEN, MicrophoneState.UNAVAILABLE, MicrophoneState.LISTENING),
        Transition(Trigger.LOSE, MicrophoneState.UNAVAILABLE, MicrophoneState.UNAVAILABLE),
        Transition(Trigger.PAUSE, MicrophoneState.OPENING, MicrophoneState.PAUSED),
        Transition(Trigger.PAUSE, MicrophoneState.LISTENING, MicrophoneState.PAUSED),
        Transition(Trigger.PAUSE, MicrophoneState.NO_SIGNAL, MicrophoneState.PAUSED),
        Transition(Trigger.PAUSE, MicrophoneState.UNAVAILABLE, MicrophoneState.PAUSED),
        Transition(Trigger.RESUME, MicrophoneState.PAUSED, MicrophoneState.OPENING),
    ),
)
