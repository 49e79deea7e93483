"""What retention still allows to be read. Talk that has expired stays in the store until a daemon erases it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from jarvis_fsm.api.views import View, meeting_view
from jarvis_fsm.core.meetings.finding import find_meeting, gap_of, going_on, meeting_of, no_such_meeting
from jarvis_fsm.core.meetings.minutes import best_minutes, meeting_written_up
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO, Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting, MeetingRef
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import RetentionState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.store.store import Store


class Kept:
    """The meetings and answers of a store, as they will be once retention has caught up. What it holds back can be read."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        is_held = settings.config_is_stale or store.saved_state().retention.state is RetentionState.HELD
        self.since = LONG_AGO if is_held else settings.kept_since(datetime.now(UTC))

    def part_of(self, meeting: Meeting | None) -> Meeting | None:
        """An import expires whole, and a meeting in the room line by line."""
        if meeting is None or (meeting.imported_at or meeting.span.start) >= self.since:
            return meeting
        if meeting.imported_at:
            return None
        first = self._store.page_of_lines(replace(meeting.span, start=self.since), 0, 1)
        if not first:
            return None
        return replace(meeting, span=replace(meeting.span, start=first[0].utterance.start))

    def meetings(self) -> list[Meeting]:
        """Oldest first."""
        return list(filter(None, map(self.part_of, self._store.meetings.all())))

    def meetings_back(self, start: datetime = FAR_AHEAD, meeting_id: int = 0) -> Iterator[Meeting]:
        """Those that began before `start`, or then and with a lower id, the latest first."""
        return filter(None, map(self.part_of, self._store.meetings.back_from(start, meeting_id)))

    def last_meeting(self) -> Meeting | None:
        return next(self.meetings_back(), None)

    def meeting(self, wanted: MeetingRef) -> Meeting:
        """Raises `JarvisError` if there is no such meeting."""
        meeting = self.last_meeting() if wanted == "last" else self.part_of(find_meeting(self._store, wanted))
        if meeting is None:
            raise no_such_meeting(wanted)
        return meeting

    def meeting_of(self, line: Line) -> Meeting | None:
        return self.part_of(meeting_of(self._store, line))

    def meeting_of_fire(self, fire: Fire) -> Meeting | None:
        """The one that it is about, or else the one that it was called in."""
        about = meeting_written_up(self._store, replace(fire, covered=fire.about or fire.covered))
        return self.part_of(about or going_on(self._store, self._settings.rules, fire.spoken_at))

    def fires_of(self, meeting: Meeting) -> list[Fire]:
        """Those that were called during it, and those that were pointed at it or read it. Oldest first."""
        span, rules = meeting.span, self._settings.rules

        def belongs(fire: Fire) -> bool:
            if any(talk.overlaps(span) for talk in (fire.about, fire.covered) if talk):
                return (meeting.imported_at or fire.heard_at) <= fire.heard_at
            if span.track != ROOM or fire.spoken_at < span.start:
                return False
            if fire.spoken_at < span.end:
                return True
            present = None if fire.about else going_on(self._store, rules, fire.spoken_at)
            return present is not None and present.id == meeting.id

        fires = self._store.fires_around(span, meeting.ended_at + gap_of(rules))
        return [fire for fire in fires if belongs(fire) and self.has(fire)]

    def clip(self, span: TimeSpan) -> TimeSpan:
        """Without the room's expired talk."""
        return replace(span, start=max(span.start, self.since)) if span.track == ROOM else span

    def has_line(self, line: Line) -> bool:
        """Not while its import is unfinished."""
        return line.utterance.start >= self.since if line.track == ROOM else bool(self.meeting_of(line))

    def has(self, fire: Fire) -> bool:
        """An answer expires with its request, and with any of the talk that it covers."""
        covered = filter(None, {fire.covered, fire.about})
        return fire.heard_at >= self.since and not any(map(self._has_expired_talk, covered))

    def minutes(self, meetings: Sequence[Meeting]) -> dict[int, Fire]:
        """By the meeting's id."""
        if not meetings:
            return {}
        whole = TimeSpan(min(one.span.start for one in meetings), max(one.span.end for one in meetings))
        best = best_minutes(self._store, meetings, self._store.minutes_covering(whole))
        return {key: fire for key, fire in best.items() if self.has(fire)}

    def views(self, meetings: Sequence[Meeting]) -> list[View]:
        minutes = self.minutes(meetings)
        return [meeting_view(self._store, one, minutes.get(one.id), self._settings) for one in meetings]

    def view(self, meeting: Meeting) -> View:
        return self.views([meeting])[0]

    def _has_expired_talk(self, span: TimeSpan) -> bool:
        too_old = TimeSpan(span.start, min(span.end, self.since), ROOM)
        if span.has_track(ROOM) and span.start < self.since and self._store.page_of_lines(too_old, 0, 1):
            return True
        if span.track == ROOM:
            return False
        meetings = [self._store.meetings.get(span.track)] if span.track else self._store.meetings.during(span)
        return any(one and one.imported_at and one.imported_at < self.since for one in meetings)
