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
    """A stretch of talk and, once it has been read, the notes on it. They are kept, so that it is paid for once."""

    first_line_id: int
    last_line_id: int
    span: TimeSpan
    account: Account
    text: str = ""
    lines: int = (
        0  # how many it stands for, so that it is dropped when a late one arrives; 0 if that is not known
    )
    cut_for: int | None = None  # its notes were cut at the output cap, so only this fire may use them
