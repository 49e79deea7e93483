"""What retention still allows to be read. Talk that has expired stays in the store until a daemon erases it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from jarvis_fsm.api.views import View, meeting_view
from jarvis_fsm.core.meetings.finding import find_meeting, no_such_meeting
from jarvis_fsm.core.meetings.minutes import minutes_of
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting, MeetingRef
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import RetentionState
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

    def last_meeting(self) -> Meeting | None:
        latest = next(iter(self._store.meetings.latest(1)), None)
        return self.part_of(latest) or next(reversed(self.meetings()), None)

    def meeting(self, wanted: MeetingRef) -> Meeting:
        """Raises `JarvisError` if there is no such meeting."""
        meeting = self.last_meeting() if wanted == "last" else self.part_of(find_meeting(self._store, wanted))
        if meeting is None:
            raise no_such_meeting(wanted)
        return meeting

    def has(self, fire: Fire) -> bool:
        """An answer expires with its request, and with any of the talk that it covers."""
        covered = filter(None, (fire.covered, fire.about))
        return fire.heard_at >= self.since and not any(map(self._has_expired_talk, covered))

    def minutes(self, meetings: Sequence[Meeting]) -> dict[int, Fire]:
        """By the meeting's id."""
        return {key: fire for key, fire in minutes_of(self._store, meetings).items() if self.has(fire)}

    def views(self, meetings: Sequence[Meeting]) -> list[View]:
        minutes = self.minutes(meetings)
        return [meeting_view(self._store, one, minutes.get(one.id), self._settings) for one in meetings]

    def view(self, meeting: Meeting) -> View:
        return self.views([meeting])[0]

    def _has_expired_talk(self, span: TimeSpan) -> bool:
        too_old = TimeSpan(span.start, min(span.end, self.since), ROOM)
        if span.has_track(ROOM) and self._store.page_of_lines(too_old, 0, 1):
            return True
        return any(
            one.imported_at and one.imported_at < self.since for one in self._store.meetings.during(span)
        )
