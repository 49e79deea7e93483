"""Opening the transcript at one line, with the lines around it."""

from dataclasses import replace
from datetime import datetime

from jarvis_fsm.api.fields import Count, Instant, WhichMeeting, Within
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.operation import StoreQuery
from jarvis_fsm.api.views import View, line_view
from jarvis_fsm.core.meetings.finding import gap_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.store import Store

_NEIGHBOURS = 100
_NO_PLACE = Text("Give either “line” or “at”.", "「line」か「at」のどちらか一方を指定してください。")
_GONE = Text(
    "That talk is not kept. It may have been forgotten, or have expired.",
    "その会話は残っていません。消去されたか、保存期間を過ぎた可能性があります。",
)


class ListLinesNear(StoreQuery[View], frozen=True):
    """A line, with up to `before` and `after` others of its track, `within` its day or its meeting.

    It is given by its id, or as what was said `at` some time in `meeting`, by default in the room.
    """

    route = "lines/near"
    line: Count | None = None
    at: Instant | None = None
    meeting: WhichMeeting | None = None
    before: Count = _NEIGHBOURS
    after: Count = _NEIGHBOURS
    within: Within | None = None

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        line = self._find(store, kept, settings)
        if line is None or not kept.has_line(line):
            raise JarvisError(_GONE, ErrorCode.NOT_FOUND)
        meeting, day = kept.meeting_of(line), settings.day_of(line.utterance.start)
        if meeting and (self.within == "meeting" or (self.within is None and line.track != ROOM)):
            within, span = "meeting", meeting.span
        else:
            within, span = "day", kept.clip(TimeSpan(*settings.span_of(day), line.track))
        earlier, later = store.lines_around(line, span, self.before + 1, self.after + 1)
        lines = [*reversed(earlier[: self.before]), line, *later[: self.after]]
        return {
            "line": line.id,
            "lines": [line_view(one, settings) for one in lines],
            "earlier": len(earlier) > self.before,
            "later": len(later) > self.after,
            "meeting": meeting and meeting.id,
            "day": day.isoformat(),
            "within": within,
        }

    def _find(self, store: Store, kept: Kept, settings: Settings) -> Line | None:
        if self.line is not None and self.at is None:
            return store.line(self.line)
        if self.at is not None and self.line is None:
            track = ROOM if self.meeting is None else kept.meeting(self.meeting).span.track
            return _said_at(store, self.at, track, settings)
        raise JarvisError(_NO_PLACE, ErrorCode.BAD_INPUT)


def _said_at(store: Store, at: datetime, track: int | None, settings: Settings) -> Line | None:
    """The first line from then on, or else the last before. It is no further off than the silence that ends a meeting."""
    gap = gap_of(settings.rules)
    near = TimeSpan(at - gap, at + gap, track)
    lines = store.page_of_lines(replace(near, start=at), 0, 1) or store.lines_before(at, 1, track=track)
    return next((line for line in lines if line.utterance.start >= near.start), None)
