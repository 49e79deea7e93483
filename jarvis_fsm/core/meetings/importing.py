"""Storing imported talk as a meeting. A long one comes in batches, and one that is cut short is erased."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import DropMeeting, Erase
from jarvis_fsm.core.events import ImportMeeting, ImportMore
from jarvis_fsm.core.meetings.changing import around
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.text import Text

_BEGUN_AGAIN = Text(
    "The import was stopped, because the same file is being imported again.",
    "同じファイルの取り込みが別に始まったため、中止しました。",
)


class Importing:
    def __init__(self, context: Context, record: Callable[[Iterable[Utterance], int], None]) -> None:
        """`record` stores lines on a track."""
        self._context, self._record, self._meetings = context, record, context.history.meetings
        self._abandoned = self._meetings.unfinished()  # by the last daemon

    def catch_up(self) -> None:
        while self._abandoned:
            self._erase(self._abandoned.pop())

    def begin(self, talk: ImportMeeting) -> None:
        """A file that has been imported already changes nothing."""
        if self._meetings.with_digest(talk.digest):
            return
        for earlier in self._meetings.unfinished():
            if earlier.digest == talk.digest:
                self._erase(earlier)
        meeting_id, first = self._meetings.last_id() + 1, talk.utterances[: talk.first_batch]
        empty = Meeting(meeting_id, TimeSpan(talk.start, talk.start, meeting_id), talk.start, talk.source)
        meeting = around(empty, talk.utterances)
        meeting = replace(
            meeting,
            span=replace(meeting.span, start=min(talk.start, meeting.span.start)),
            title=talk.title,
            imported_at=self._context.now,
            digest=talk.digest,
            unfinished=True,
        )
        self._context.emit(meeting)
        self._store(meeting, first, is_last=len(first) == len(talk.utterances))

    def carry_on(self, more: ImportMore) -> None:
        meeting = next((one for one in self._meetings.unfinished() if one.id == more.meeting_id), None)
        if meeting:
            self._store(meeting, more.utterances, is_last=more.is_last)
        else:
            self._context.refuse(_BEGUN_AGAIN)

    def _store(self, meeting: Meeting, talk: Iterable[Utterance], *, is_last: bool) -> None:
        self._record(talk, meeting.id)
        if is_last:
            self._context.emit(replace(meeting, unfinished=False))
            self._context.log("imported", meeting=meeting.id)

    def _erase(self, meeting: Meeting) -> None:
        span = meeting.span
        self._context.emit(Erase(span.start, span.end, span.track, expired=True))
        self._context.emit(DropMeeting(meeting.id))
