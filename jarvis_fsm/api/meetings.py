"""The queries and actions on meetings. `meeting` is an id, or `last` for the one that began last.

The queries leave out talk that has expired, even before a daemon has erased it.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice

from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import (
    Count,
    Day,
    Format,
    Instant,
    Name,
    String,
    Title,
    WhichMeeting,
)
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.operation import Action, Host, Operation, StoreQuery
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.core.history import History
from jarvis_fsm.core.meetings.finding import find_meeting, going_on, no_such_meeting
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO, Settings
from jarvis_fsm.model.meeting import (
    Meeting,
    MeetingRef,
    TranscriptFormat,
)
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.transcript_text import transcript_text

_LINES_PER_PAGE = 200
_STRAY_LINES = 30


class ListMeetings(StoreQuery[list[results.Meeting]], frozen=True):
    """The meetings, oldest first. With `digest`, only the one that was imported with it.

    The other fields keep those that began on these days and before `until`, and of those the latest `limit`.
    `before` is the id of a meeting to go on from, and takes the place of `until` unless that meeting is gone.
    """

    route = "meetings"
    digest: String | None = None
    from_day: Day | None = None
    to_day: Day | None = None
    until: Instant | None = None
    limit: Count = 0
    before: Count = 0

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        found = list(
            islice(self._latest_first(store, kept, settings), self.limit + 1 if self.limit else None)
        )
        page = found[: self.limit or None]
        return {"meetings": kept.views(page[::-1]), "more": len(found) > len(page)}

    def _latest_first(self, store: Store, kept: Kept, settings: Settings) -> Iterator[Meeting]:
        start = settings.span_of(self.from_day)[0] if self.from_day else LONG_AGO
        end = min(self._place(store), (settings.span_of(self.to_day)[1] if self.to_day else FAR_AHEAD, 0))
        if self.digest:
            meetings: Iterator[Meeting] = filter(
                None, [kept.part_of(store.meetings.with_digest(self.digest))]
            )
        else:
            meetings = kept.meetings_back(*end)
        return (one for one in meetings if start <= one.span.start and (one.span.start, one.id) < end)

    def _place(self, store: Store) -> tuple[datetime, int]:
        """The start and id that the page ends before."""
        if self.before and (last_seen := store.meetings.get(self.before)):
            return last_seen.span.start, last_seen.id
        if self.before and not self.until:
            raise no_such_meeting(self.before)
        return self.until or FAR_AHEAD, 0

    def result(self, view: View) -> list[results.Meeting]:
        return read_as(list[results.Meeting], view["meetings"])


class GetMeeting(StoreQuery[results.MeetingWithMinutes], frozen=True):
    """One meeting, with its `minutes` if it has any, and each speaker's `talk_time`."""

    route = "meeting"
    meeting: WhichMeeting

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        meeting = kept.meeting(self.meeting)
        view = kept.view(meeting)
        minutes = store.fire(view["minutes_id"]) if view["minutes_id"] else None
        talk_time = to_plain(store.meetings.talk_time(meeting.span))
        return view | {"minutes": minutes and minutes.answer, "talk_time": talk_time}


class ListMeetingFires(StoreQuery[list[results.Card]], frozen=True):
    """The `fires` that were called during a meeting or are about it, its minutes among them, oldest first."""

    route = "meeting/fires"
    meeting: WhichMeeting

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        return {
            "fires": [views.fire_view(fire, settings) for fire in kept.fires_of(kept.meeting(self.meeting))]
        }

    def result(self, view: View) -> list[results.Card]:
        return read_as(list[results.Card], view["fires"])


class ListMeetingLines(StoreQuery[results.TranscriptPage], frozen=True):
    """Up to `limit` of a meeting's lines, after the first `offset`."""

    route = "meeting/lines"
    meeting: WhichMeeting
    offset: Count = 0
    limit: Count = _LINES_PER_PAGE

    def read(self, store: Store, settings: Settings) -> View:
        meeting = Kept(store, settings).meeting(self.meeting)
        lines = store.page_of_lines(meeting.span, self.offset, self.limit + 1)
        return {
            "meeting": meeting.id,
            "lines": [views.line_view(line, settings) for line in lines[: self.limit]],
            "more": len(lines) > self.limit,
        }


class FollowTalk(StoreQuery[View], frozen=True):
    """Lines in the order that they were stored, so that a reader who goes on `from_line` misses none that came late.

    With no `meeting` they are those of the one that is going on, else of the last. They are the room's, in a
    meeting or not, if there is no meeting or `from_line` is given alone. `last` keeps only that many at the end.
    """

    route = "talk"
    meeting: WhichMeeting | None = None
    from_line: Count = 0
    last: Count = 0
    limit: Count = _LINES_PER_PAGE

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        present = kept.part_of(going_on(store, settings.rules, datetime.now(UTC)))
        if self.meeting is not None:
            meeting: Meeting | None = kept.meeting(self.meeting)
        else:
            meeting = None if self.from_line else present or kept.last_meeting()
        span = meeting.span if meeting else TimeSpan(kept.since, FAR_AHEAD, ROOM)
        last = self.last or (0 if meeting or self.from_line else _STRAY_LINES)
        lines = store.lines_as_stored(span, self.from_line, self.limit + 1, last=last)
        return {
            "meeting": meeting and kept.view(meeting),
            "going_on": present and present.id,
            "lines": [views.line_view(line, settings) for line in lines[: self.limit]],
            "more": len(lines) > self.limit,
        }


class GetTranscript(StoreQuery[str], frozen=True):
    """The whole `text` of a meeting's transcript."""

    route = "meeting/transcript"
    meeting: WhichMeeting
    format: Format = TranscriptFormat.MARKDOWN

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        meeting = kept.meeting(self.meeting)
        span, title = meeting.span, kept.view(meeting)["title"]
        lines = store.lines_between(span.start, span.end, track=span.track)
        return {
            "meeting": meeting.id,
            "text": transcript_text(self.format, title, span.start, lines, settings),
        }

    def result(self, view: View) -> str:
        return str(view["text"])


class RenameMeeting(Operation[results.Meeting], frozen=True):
    """Gives a meeting a title. An empty one gives it back the minutes' title, or its time."""

    route = "meeting/rename"
    method = "POST"
    meeting: WhichMeeting
    title: Title

    def run(self, host: Host) -> View:
        return _changed(host, self.meeting, events.RenameMeeting(self.meeting, self.title))


class RenameSpeaker(Operation[results.Meeting], frozen=True):
    """Renames a speaker in one meeting, in the lines so far and in those to come."""

    route = "meeting/speaker"
    method = "POST"
    meeting: WhichMeeting
    old: Name
    new: Name

    def run(self, host: Host) -> View:
        return _changed(host, self.meeting, events.RenameSpeaker(self.meeting, self.old, self.new))


class ForgetMeeting(Action[results.Changes], frozen=True):
    """Erases a meeting, with its minutes and the answers about it, for good."""

    route = "meeting/forget"
    patience_seconds = 600  # the store is written anew
    meeting: WhichMeeting

    def event(self, now: datetime) -> events.Event:
        return events.ForgetMeeting(self.meeting)


def _changed(host: Host, meeting: MeetingRef, event: events.Event) -> View:
    views.raise_refusal(host.submit(event))
    history = host.orchestrator.history
    return _view(history, find_meeting(history, meeting), host.settings)


def _view(history: History, meeting: Meeting, settings: Settings) -> View:
    return views.one_meeting_view(history, meeting, settings)
