"""Where meetings begin and end, and what was said in one. A meeting is the talk between two gaps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from jarvis_fsm.core.context import Context
from jarvis_fsm.model.memory import Part, TimeSpan
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.verdict import Kind, Retraction

Piece = Line | Part  # a line of talk, or the notes that stand in for some

_INSTANT = timedelta(milliseconds=1)
_PAGE = 500
_LONGEST_MEETING = timedelta(
    hours=16
)  # talk that never stops, as beside a radio, is cut into meetings this long
_SEARCHED_RUNS = 30  # of stray remarks, on the way back to a meeting


def lines_back(context: Context, until: datetime, line_id: int | None = None) -> Iterator[Line]:
    """Every line before that moment and that line, the last spoken first."""
    while page := context.history.lines_before(until, _PAGE, line_id):
        yield from page
        until, line_id = page[-1].utterance.start, page[-1].id


def until_gap(context: Context, lines: Iterable[Line], since: datetime) -> Iterator[Line]:
    """Of lines that come the last spoken first, those that lead up to `since` with no gap between them."""
    gap, earliest = timedelta(minutes=context.rules.tasks.meeting_gap_minutes), since - _LONGEST_MEETING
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


def meetings_back(context: Context, until: datetime) -> Iterator[TimeSpan]:
    """The meetings up to `until`, the latest first. Stray remarks count as meetings only when there is nothing else."""
    strays: list[TimeSpan] | None = []
    for run in islice(_runs_back(context, until), _SEARCHED_RUNS):
        if is_meeting(context, [line for line in run if line.verdict is Kind.IGNORE]):
            strays = None
            yield span_of(run)
        elif strays is not None:
            strays.append(span_of(run))
    yield from strays or ()


def last_meeting(context: Context, until: datetime) -> TimeSpan | None:
    """The meeting that is going on, or else the last one. Calls are not talk, so asking later still finds it."""
    return next(meetings_back(context, until), None)


def _runs_back(context: Context, until: datetime) -> Iterator[list[Line]]:
    """Each run of lines between two gaps. A run ends with its last line that was not said to Jarvis."""
    line_id = None
    while True:
        lines = lines_back(context, until, line_id)
        if (last := next((line for line in lines if line.verdict is Kind.IGNORE), None)) is None:
            return
        yield (run := [last, *until_gap(context, lines, last.utterance.start)])
        until, line_id = run[-1].utterance.start, run[-1].id


def talk_in(context: Context, span: TimeSpan) -> list[Line]:
    return without_calls(context, context.history.lines_between(span.start, span.end))


def without_calls(context: Context, lines: Iterable[Line]) -> list[Line]:
    """What people said to each other. Of a line that went on to call Jarvis, the words before the call are kept."""
    talk = []
    for line in lines:
        if line.verdict is Kind.IGNORE:
            talk.append(line)
        elif line.verdict is Kind.FIRE and (fire := line.fire_id and context.history.fire(line.fire_id)):
            if fire.retraction is Retraction.FALSE_FIRE and not fire.by_request:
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
        else TimeSpan(piece.utterance.start, piece.utterance.start + _INSTANT)
        for piece in pieces
    ]
    return TimeSpan(min(span.start for span in spans), max(span.end for span in spans))
