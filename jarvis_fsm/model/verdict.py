"""What a line of talk means to Jarvis, judged by its words alone."""

from dataclasses import dataclass
from enum import StrEnum

from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.text import Text


@dataclass(frozen=True, slots=True)
class RuleRef:
    """Where a rule is written."""

    id: str
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.id} ({self.file}:{self.line})"


class Kind(StrEnum):
    FIRE = "fire"
    IGNORE = "ignore"
    AWAIT = "await"
    RETRACT = "retract"
    MODE = "mode"
    COMMAND = "command"


ORDERS = (Kind.RETRACT, Kind.MODE, Kind.COMMAND)  # obeyed, and never sent to an agent


class Command(StrEnum):
    EXTEND = "extend"
    CALLED = "called"
    PAUSE = "pause"
    JOB = "job"  # the verdict's `request` is its name


class Retraction(StrEnum):
    """What a retraction says about the fire that it takes back."""

    FALSE_FIRE = "false_fire"  # Jarvis was not called: learn from it
    UNCONFIRMED = "unconfirmed"  # probably so, but learn only once a person confirms it
    CANCELLED = "cancelled"  # Jarvis was called, and the answer is not wanted
    WRONG = "wrong"  # Jarvis was called, and someone says that the answer is wrong


@dataclass(frozen=True, slots=True)
class Naming:
    """One occurrence of the name: how it was written, and the normalised words after it."""

    spelling: str
    follows: str
    listed: bool
    found: bool = True  # False for a guess, made after a person said that the line was a call
    lesson: str = ""  # the key of the learned rule that applied


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: Kind
    rule: RuleRef
    reason: Text
    steps: tuple[Text, ...] = ()  # what was found on the way to `reason`
    naming: Naming | None = None
    request: str = ""
    lead: str = ""  # what the line said before the call
    asks: bool = False  # the request has the form of one, and is not just a noun
    complete: bool = False  # the request plainly ends in this line
    unfinished: bool = False  # more of the request is plainly coming
    hesitant: bool = False  # the request is only filler so far
    noise: bool = False  # nobody said this: Whisper made it up
    mode: Mode | None = None
    command: Command | None = None
    retraction: Retraction | None = None
