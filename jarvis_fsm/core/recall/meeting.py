"""Walking back through the talk, and what was said in a meeting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.meetings.finding import LONGEST_MEETING, gap_of, going_on
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import ROOM, Part, TimeSpan
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.verdict import Kind

Piece = Line | Part  # a line of talk, or the notes that stand in for some

_INSTANT = timedelta(milliseconds=1)
_PAGE = 500
_SEARCHED_MEETINGS = 30


def lines_back(
    context: Context, until: datetime, line_id: int | None = None, track: int | None = ROOM
) -> Iterator[Line]:
    """Every line before that moment and that line, the last spoken first."""
    while page := context.history.lines_before(until, _PAGE, line_id, track=track):
        yield from page
        until, line_id = page[-1].utterance.start, page[-1].id


def until_gap(context: Context, lines: Iterable[Line], since: datetime) -> Iterator[Line]:
    """Of lines that come the last spoken first, those that lead up to `since` with no gap between them."""
    gap, earliest = gap_of(context.rules), since - LONGEST_MEETING
    for line in lines:
        if since - line.utterance.end >= gap or line.utterance.start < earliest:
            return
        since = line.utterance.start
        yield line


def is_meeting(context: Context, talk: Sequence[Line]) -> bool:
    """Whether this is more than a few stray remarks."""
    rules = context.rules
    return (
        len(talk) >= rules.briefing.fewest_lines
        or sum(len(line.utterance.text) for line in talk) > rules.modes.prompt.talk_characters
    )


def meetings_back(context: Context, until: datetime) -> list[TimeSpan]:
    """The meetings up to `until`, the latest first. The last stray remarks stand in when there is none."""
    meetings = context.history.meetings.latest(_SEARCHED_MEETINGS, until)
    return [_so_far(meeting, until) for meeting in reversed(meetings)] or _last_remarks(context, until)


def last_meeting(context: Context, until: datetime) -> TimeSpan | None:
    """The meeting that is going on in the room, or else the last one."""
    if present := going_on(context.history, context.rules, until):
        return _so_far(present, until)
    return next(iter(meetings_back(context, until)), None)


def _so_far(meeting: Meeting, until: datetime) -> TimeSpan:
    span = meeting.span
    return span if meeting.imported_at else replace(span, end=min(span.end, until + _INSTANT))


def _last_remarks(context: Context, until: datetime) -> list[TimeSpan]:
    lines = lines_back(context, until)
    last = next((line for line in lines if line.verdict is Kind.IGNORE), None)
    return [span_of([last, *until_gap(context, lines, last.utterance.start)])] if last else []


def talk_in(context: Context, span: TimeSpan) -> list[Line]:
    return without_calls(context, context.history.lines_between(span.start, span.end, track=span.track))


def without_calls(context: Context, lines: Iterable[Line]) -> list[Line]:
    """What people said to each other, and their corrections of answers. Of a call, the words before it are kept."""
    talk, correction = [], context.rules.retract.wrong.words.ref.id
    for line in lines:
        if line.verdict is Kind.IGNORE or line.rule.startswith(correction):
            talk.append(line)
        elif line.verdict is Kind.FIRE and (fire := line.fire_id and context.history.fire(line.fire_id)):
            if fire.is_false_fire:
                talk.append(line)
            elif fire.lead and fire.line_id == line.id:
                talk.append(replace(line, utterance=replace(line.utterance, text=fire.lead)))
    return talk


def speakers_of(lines: Iterable[Line]) -> list[str]:
    """In the order that they first spoke."""
    return list(dict.fromkeys(line.utterance.speaker for line in lines if line.utterance.speaker))


def ids_of(piece: Piece) -> tuple[int, int]:
    """Its first line and its last."""
    return (piece.first_line_id, piece.last_line_id) if isinstance(piece, Part) else (piece.id, piece.id)


def span_of(pieces: Sequence[Piece]) -> TimeSpan:
    """From when the first line began until just after the last began, since lines are found by their starts."""
    spans = [
        piece.span
        if isinstance(piece, Part)
        else TimeSpan(piece.utterance.start, piece.utterance.start + _INSTANT, piece.track)
        for piece in pieces
    ]
    track = spans[0].track if all(span.track == spans[0].track for span in spans) else None
    return TimeSpan(min(span.start for span in spans), max(span.end for span in spans), track)
