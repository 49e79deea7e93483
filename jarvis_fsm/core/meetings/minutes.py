"""Which minutes are a meeting's, and the title that follows from them.

They are worked out from the cards, so retracting, restoring or forgetting a card needs no further step.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from jarvis_fsm.core.history import History
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.meeting import LONGEST_NAME, Meeting
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.text import Text

UNTITLED = Text("Minutes", "議事録")
_HEADING = re.compile(r"# (?P<title>.+) \d{4}-\d\d-\d\d \d\d:\d\d - [\d: -]+$", re.MULTILINE)


def minutes_of(history: History, meetings: Sequence[Meeting]) -> dict[int, Fire]:
    """The best minutes of each of these meetings that has any, by the meeting's id."""
    if not meetings:
        return {}
    since = min(meeting.imported_at or meeting.span.start for meeting in meetings)
    return best_minutes(history, meetings, history.posted_fires(TaskName.MINUTES, since))


def best_minutes(history: History, meetings: Sequence[Meeting], posted: Sequence[Fire]) -> dict[int, Fire]:
    """The same, chosen from these posted minutes."""
    wanted = {meeting.id for meeting in meetings}
    written = [fire for fire in posted if fire.account is not Account.DRY_RUN]
    owners = ((meeting_written_up(history, fire), fire) for fire in sorted(written, key=_worth))
    return {meeting.id: fire for meeting, fire in owners if meeting and meeting.id in wanted}


def meeting_written_up(history: History, fire: Fire) -> Meeting | None:
    """Minutes that cover several meetings belong to the one that they cover most of."""
    if (covered := fire.covered) is None:
        return None
    known = (
        meeting
        for meeting in history.meetings.during(covered)
        if meeting.span.overlaps(covered) and (meeting.imported_at or fire.heard_at) <= fire.heard_at
    )
    return max(known, key=lambda meeting: _shared(meeting.span, covered), default=None)


def title_of(meeting: Meeting, minutes: Fire | None, settings: Settings) -> str:
    """The user's, else the minutes', else its time."""
    written = _title_in(minutes.answer)[:LONGEST_NAME] if minutes else ""
    return meeting.title or written or f"{meeting.span.start.astimezone(settings.zone):%Y-%m-%d %H:%M}"


def dates_of(start: datetime, end: datetime, settings: Settings) -> str:
    """As the heading of minutes gives them."""
    return " - ".join(f"{instant.astimezone(settings.zone):%Y-%m-%d %H:%M}" for instant in (start, end))


def with_heading(fire: Fire, settings: Settings) -> str:
    """Its answer. Minutes that broke off, or that an earlier release wrote, get the heading that they lack."""
    if fire.task is not TaskName.MINUTES or not (fire.answer and fire.covered) or _HEADING.match(fire.answer):
        return fire.answer
    dates = dates_of(fire.covered.start, fire.covered.end, settings)
    return f"# {UNTITLED[settings.config.language]} {dates}\n\n{fire.answer}"


def _title_in(minutes: str) -> str:
    """The title that the agent gave them, if it gave one."""
    title = heading["title"].strip("*_ ") if (heading := _HEADING.match(minutes)) else ""
    return "" if title in (UNTITLED.en, UNTITLED.ja) else title


def _worth(fire: Fire) -> tuple[bool, bool, timedelta, int]:
    """Whole minutes beat cut ones, plain ones beat 「タスクだけ」, and then the longer and the later win."""
    length = fire.covered.end - fire.covered.start if fire.covered else timedelta()
    return fire.problem is None, not fire.details.get("wish"), length, fire.id


def _shared(one: TimeSpan, other: TimeSpan) -> timedelta:
    return min(one.end, other.end) - max(one.start, other.start)
