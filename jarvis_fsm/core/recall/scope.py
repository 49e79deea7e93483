"""Which talk a request is about: the meeting that it is made in, and any other that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice, takewhile

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.history import History
from jarvis_fsm.core.recall.meeting import (
    last_meeting,
    lines_back,
    meetings_back,
    span_of,
    until_gap,
    without_calls,
)
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.hearing.when import MeetingsBack, When, days_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.verdict import Kind

# A call weighs some two hours of talk line by line, and the indexes find what lies further back.
MOST_WEIGHED_LINES = 1500
MOST_READ_LINES = 15_000  # for one answer; more than the largest daily cap can pay for
_INSTANT = timedelta(milliseconds=1)


def reach(settings: Settings, at: datetime, history: History | None = None) -> TimeSpan:
    """All that a request made `at` may draw on. An imported meeting may be older than any talk that is kept."""
    start = min(settings.kept_since(at), (history and history.meetings.first_import()) or at)
    if settings.rules.recall.scope != "all":
        start = max(start, settings.span_of(settings.day_of(at))[0])
    return TimeSpan(start, at + timedelta(seconds=1))


def named_span(settings: Settings, when: When, at: datetime, history: History | None = None) -> TimeSpan:
    """The days or the minutes that `when` means. It is empty for anything else, such as 30 February."""
    if isinstance(when, timedelta):
        span = TimeSpan(at - when, at + timedelta(seconds=1))
    elif days := days_of(when, settings.day_of(at)):
        start, end = (settings.span_of(day)[0] for day in days)
        span = TimeSpan(start, end)
    else:
        span = TimeSpan(at, at)
    return _within(span, reach(settings, at, history))


def wanted_span(context: Context, fire: Fire, request: ParsedRequest) -> TimeSpan | None:
    """The talk that the request names, or else the last meeting."""
    return scope_of(context, fire, request).wanted(context)


@dataclass(frozen=True, slots=True)
class Scope:
    asked_at: datetime
    asker: str | None
    latest: list[Line]  # the lines that lead up to the call with no gap, calls among them, oldest first
    present: TimeSpan | None  # the whole of that run of talk, which `latest` may be only the end of
    named: TimeSpan | None  # empty when the request names a time or a meeting that there never was

    def wanted(self, context: Context) -> TimeSpan | None:
        """What is meant by "the meeting"."""
        if self.named:
            return self.named
        last, day_of = last_meeting_in_reach(context, self.asked_at), context.settings.day_of
        has_begun = any(line.verdict is Kind.IGNORE for line in self.latest)
        # A few lines are a meeting that has just begun, unless another has ended on the same day.
        return (
            self.present if has_begun and not (last and day_of(last.end) == day_of(self.asked_at)) else last
        )


def last_meeting_in_reach(context: Context, at: datetime) -> TimeSpan | None:
    last = last_meeting(context, at)
    return last and _within(last, reach(context.settings, at, context.history))


def scope_of(context: Context, fire: Fire, request: ParsedRequest) -> Scope:
    """A retry is about the moment of the line that first asked."""
    call = context.history.line(fire.line_id) if fire.line_id else None
    at, asker = (call.utterance.start, call.utterance.speaker) if call else (fire.spoken_at, fire.speaker)
    # A request that was pointed at some talk is about that alone.
    run = iter(()) if fire.about else _leading_up_to(context, at, fire.line_id)
    latest = list(islice(run, MOST_WEIGHED_LINES))[::-1]
    present = span_of([*latest[:1], *latest[-1:], *list(run)[-1:]]) if latest else None
    when = request.when or (MeetingsBack(1) if request.compares else None)
    if fire.about or when is None:
        named = fire.about
    elif isinstance(when, MeetingsBack):
        has_talk = any(line.verdict is Kind.IGNORE for line in latest)
        earlier = meetings_back(context, present.start - _INSTANT if present and has_talk else at)
        meant = next(islice(earlier, when.count - 1, None), TimeSpan(at, at))
        named = _within(meant, reach(context.settings, at, context.history))
    else:
        named = named_span(context.settings, when, at, context.history)
    return Scope(at, asker, latest, present, named)


def _leading_up_to(context: Context, at: datetime, line_id: int | None) -> Iterator[Line]:
    """The room's talk back to a gap, or to the start of a meeting that is more than a few lines old."""
    run, meetings = until_gap(context, lines_back(context, at, line_id), at), context.history.meetings
    latest = next((meeting.span for meeting in meetings.latest(1, at, ROOM)), None)
    if latest and meetings.attendance(latest).lines >= context.rules.briefing.fewest_lines:
        return takewhile(lambda line: line.utterance.start >= latest.start, run)
    return run


def end_of(context: Context, span: TimeSpan, most: int) -> list[Line]:
    """The last lines of a span, oldest first, without calls."""
    back = lines_back(context, span.end, track=span.track)
    lines = takewhile(lambda line: line.utterance.start >= span.start, back)
    latest = list(islice((line for line in lines if line.utterance.start < span.end), most))
    return without_calls(context, reversed(latest))


def _within(span: TimeSpan, allowed: TimeSpan) -> TimeSpan:
    return TimeSpan(max(span.start, allowed.start), min(span.end, allowed.end), span.track)
