"""Finding the meeting that is meant."""

from datetime import datetime, timedelta

from jarvis_fsm.core.history import History
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import Meeting, MeetingRef
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import JarvisError, Text

TICK = timedelta(microseconds=1)  # the least that two times can differ by
LONGEST_MEETING = timedelta(hours=16)  # talk that never stops, as beside a radio, is cut this often

_STRAY_LINES = 50
_NONE_YET = Text("There is no meeting yet.", "会議はまだありません。")


def gap_of(rules: Rules) -> timedelta:
    """The silence that ends a meeting."""
    return timedelta(minutes=rules.tasks.meeting_gap_minutes)


def find_meeting(history: History, wanted: MeetingRef) -> Meeting:
    """Raises `JarvisError` if there is no such meeting."""
    meetings = history.meetings
    meeting = next(iter(meetings.latest(1)), None) if wanted == "last" else meetings.get(wanted)
    if meeting is None:
        raise no_such_meeting(wanted)
    return meeting


def no_such_meeting(wanted: MeetingRef) -> JarvisError:
    unknown = Text(
        f"There is no meeting {wanted}. `jarvis meetings` lists them.",
        f"会議 {wanted} はありません。`jarvis meetings` で一覧できます。",
    )
    return JarvisError(_NONE_YET if wanted == "last" else unknown, ErrorCode.NOT_FOUND)


def going_on(history: History, rules: Rules, at: datetime) -> Meeting | None:
    """The meeting in the room that words spoken `at` belong to."""
    for meeting in history.meetings.latest(1, at, ROOM):
        span = meeting.span
        if at < span.end:
            return meeting
        has_ended = at - meeting.ended_at >= gap_of(rules) or at - span.start > LONGEST_MEETING
        if not (has_ended or history.meetings.boundaries(span.end - TICK, at)):
            return meeting
    return None


def labels_in_use(history: History, rules: Rules, at: datetime) -> set[str]:
    """What the speakers of the meeting going on `at` are called, or were before they were renamed."""
    meetings = history.meetings
    if meeting := going_on(history, rules, at):
        return {*meetings.attendance(meeting.span).speakers, *meeting.renamed}
    since = at  # of the stray remarks that may yet become one
    for line in history.lines_before(at, _STRAY_LINES, track=ROOM):
        if since - line.utterance.end < gap_of(rules):
            since = line.utterance.start
    floors = (
        *(boundary.at for boundary in meetings.boundaries(since, at)),
        *(meeting.span.end for meeting in meetings.latest(1, at, ROOM)),
    )
    return set(meetings.attendance(TimeSpan(max((since, *floors)), at, ROOM)).speakers)


def meeting_of(history: History, line: Line) -> Meeting | None:
    """None for a stray remark."""
    at = line.utterance.start
    candidates = history.meetings.during(TimeSpan(at, at + TICK, line.track))
    return next((meeting for meeting in candidates if at < meeting.span.end), None)
