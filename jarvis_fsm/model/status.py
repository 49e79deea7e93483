"""What a running daemon reports about itself."""

from dataclasses import dataclass
from typing import Literal

from jarvis_fsm.model.text import Text

# Topics of alerts that more than one part of Jarvis looks for.
WORKER_LOST = "whisper"  # nothing is being transcribed
INPUT = "input"  # a followed file or folder gives nothing that can be heard
MICROPHONE = "microphone"  # it is lost, silent, or not the one that is wanted
SECOND_INPUT = "second_input"  # it is lost
HOME = "home"  # the files that keep the talk are gone
DEFAULT_INPUT = "default_input"  # the system's default has changed, and Jarvis has followed it
IDLE = "idle"  # Jarvis has paused itself, because nobody spoke
REMNANTS = "remnants"  # the store's files still hold traces of erased talk
LOGIN = "login"  # the agent is logged out
RETENTION = "retention"  # expired talk is waiting for a person

# An alert on one of these says why Jarvis is deaf, and how to mend it. The gravest comes first.
DEAFNESS = (HOME, WORKER_LOST, MICROPHONE, INPUT, SECOND_INPUT)


@dataclass(frozen=True, slots=True)
class InputStatus:
    name: str
    state: str  # a microphone's state, or `loading`, `reading` or `ended`
    signal: bool = False  # a microphone has given something other than exact zeros since it was opened


@dataclass(slots=True)
class ImportStatus:
    """A file that was dropped on the page."""

    id: int
    name: str
    state: Literal["waiting", "reading", "done", "failed"] = "waiting"
    share: float = 0  # of the work, from 0 to 1
    meeting: int | None = None
    problem: Text | None = None  # why it failed, or that a recording was damaged and only a part is kept


@dataclass(frozen=True, slots=True)
class RecallStatus:
    by: Literal["meaning", "words"]
    why: Literal["off", "not_fetched", "fetching", "loading", "failed"] | None  # it is by words alone
    text: Text
    waiting: int = 0  # lines that have yet to be indexed by meaning
