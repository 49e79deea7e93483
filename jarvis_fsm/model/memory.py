"""What Jarvis draws from the past for a request."""

from dataclasses import dataclass
from datetime import datetime

from jarvis_fsm.model.states import Account


@dataclass(frozen=True, slots=True)
class TimeSpan:
    start: datetime
    end: datetime

    def overlaps(self, other: "TimeSpan") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Passage:
    """Some lines of talk, or a request with its answer."""

    at: datetime
    text: str
    line_ids: tuple[int, ...] = ()
    fire_id: int | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """The minutes of a run of lines. It is kept, so that a retry or a summary need not pay for them again."""

    first_line_id: int
    last_line_id: int
    span: TimeSpan
    account: Account
    text: str = ""
