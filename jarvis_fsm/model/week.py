"""ISO weeks, and the figures that the weekly report gives for one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.text import JarvisError, Text

WEEK = timedelta(weeks=1)


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def week_name(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def parse_week(name: str) -> date:
    """The Monday of `2026-W19`, or of the week that holds `2026-05-05`."""
    try:
        if not re.fullmatch(r"(19|2\d)\d\d-(W\d\d|\d\d-\d\d)", name.upper()):
            raise ValueError
        return monday_of(date.fromisoformat(name.upper()))
    except ValueError:
        raise JarvisError(
            Text(
                f"“{name}” is not a week such as 2026-W19.",
                f"「{name}」は週ではありません。2026-W19 の形で指定してください。",
            ),
            ErrorCode.BAD_INPUT,
        ) from None


@dataclass(frozen=True, slots=True)
class AccountFigures:
    calls: int
    retracted: int  # as false fires; an answer that was merely unwanted is not counted
    misses: int
    tokens: Mapping[Mode, int]

    @property
    def retraction_percent(self) -> float:
        return 100 * self.retracted / self.calls if self.calls else 0.0


@dataclass(frozen=True, slots=True)
class WeekFigures:
    monday: date
    accounts: Mapping[Account, AccountFigures]
    learned: tuple[Lesson, ...]
    hours_listened: float
    hours_deaf: float
