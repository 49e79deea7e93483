"""A task that the minutes give someone. In the code it is a todo, since a task there is a kind of request."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Todo:
    meeting: int
    number: int  # its place in the minutes, from 1
    text: str
    owner: str | None
    due: str | None  # in the words of the minutes
    due_date: date | None  # where those name one day
    done: bool
    digest: str  # what its tick is kept under

    @property
    def id(self) -> str:
        return f"{self.meeting}-{self.number}"


def with_its_date(due: str, day: date | str | None) -> str:
    """「金曜」 in old minutes would be taken for the coming one."""
    return due if day is None or str(day) in due else f"{due} = {day}"
