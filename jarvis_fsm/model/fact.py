"""Something that Jarvis was told to remember."""

from dataclasses import dataclass, replace
from datetime import datetime

from jarvis_fsm.model.memory import ROOM, TimeSpan


@dataclass(frozen=True, slots=True)
class Fact:
    """One that is removed stays with no text, so that its id is not used again and `forget` still finds its answers."""

    id: int
    text: str
    at: datetime  # when it was last stated
    said_at: tuple[datetime, ...] = ()  # when each line that stated it began

    def without_text(self) -> "Fact":
        return replace(self, text="")

    def was_said_in(self, span: TimeSpan) -> bool:
        return span.has_track(ROOM) and any(span.start <= at < span.end for at in self.said_at)
