"""What Jarvis draws from the past for a request."""

from dataclasses import dataclass
from datetime import datetime

from jarvis_fsm.model.states import Account

# Talk lies on tracks, which may overlap in time. All that Jarvis hears is on the room's track.
# Each imported meeting has a track of its own, whose number is the meeting's id.
ROOM = 0


@dataclass(frozen=True, slots=True)
class TimeSpan:
    start: datetime
    end: datetime
    track: int | None = None  # None is every track

    def overlaps(self, other: "TimeSpan") -> bool:
        return self.start < other.end and other.start < self.end and self.has_track(other.track)

    def has_track(self, track: int | None) -> bool:
        return self.track is None or track in (None, self.track)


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
