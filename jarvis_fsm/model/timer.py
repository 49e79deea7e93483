"""A timer or a reminder: a saved deadline."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from jarvis_fsm.model.states import TimerState
from jarvis_fsm.model.text import Language


@dataclass(frozen=True, slots=True)
class Timer:
    """It holds no talk. Its subject is kept on the card that set it, and is forgotten with that."""

    id: int  # that card's
    set_at: datetime
    due: datetime
    length: timedelta | None  # None if it was set for a time of day
    language: Language
    state: TimerState = TimerState.RUNNING
    rang_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class TimerDetails:
    """What a timer's card keeps."""

    subject: str = ""
