"""Finding the talk that came in during a span under a wrong time, as from a transcriber in another time zone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby

from jarvis_fsm.core.history import History
from jarvis_fsm.core.meetings.finding import TICK
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.talk import Line, Origin

_LINES_AT_ONCE = 500
_MOST_ZONE_ERROR = timedelta(hours=15)  # talk that is older than this when it arrives is really from the past


def misdated_spans(history: History, span: TimeSpan) -> list[TimeSpan]:
    """Where such lines lie, outside `span`. Talk that was really said at those times is left between them."""
    misdated = {line.id: line.utterance.start for line in _misdated(history, span)}
    if not misdated:
        return []
    around = history.lines_between(min(misdated.values()), max(misdated.values()) + TICK, track=ROOM)
    runs = (
        list(run) for is_misdated, run in groupby(around, lambda line: line.id in misdated) if is_misdated
    )
    return [TimeSpan(run[0].utterance.start, run[-1].utterance.start + TICK, ROOM) for run in runs]


def _misdated(history: History, span: TimeSpan) -> Iterator[Line]:
    """Lines dated after the span, and those from a live source whose clock is so far behind that it never reached it."""
    lags: dict[str, timedelta] = {}  # of each source, by its newest line
    for line, arrived_at in _arrivals_since(history, span.start):
        said = line.utterance
        lag = lags.setdefault(
            said.source, arrived_at - said.start if said.start < span.start else timedelta()
        )
        is_behind = said.origin is Origin.LIVE_TEXT and lag <= _MOST_ZONE_ERROR
        if said.start >= span.end or (is_behind and said.start < span.start <= said.start + lag):
            yield line


def _arrivals_since(history: History, start: datetime) -> Iterator[tuple[Line, datetime]]:
    """The last to arrive first."""
    before_id = None
    while lines := history.latest_lines(_LINES_AT_ONCE, before_id):
        for line in lines:
            if line.arrived_at and line.arrived_at < start:
                return
            if line.arrived_at:
                yield line, line.arrived_at
        before_id = lines[-1].id
