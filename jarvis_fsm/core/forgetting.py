"""Erasing talk, when a person asks and when it expires. Figures stay: tokens, counts and learned patterns."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Erase, ForgetNotes, TalkErased
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.learning.lessons import Lessons
from jarvis_fsm.core.listening.retracting import Retracting
from jarvis_fsm.core.meetings.changing import trim_meetings
from jarvis_fsm.core.recall.meeting import span_of
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line, Origin, Utterance
from jarvis_fsm.model.verdict import Retraction

_LONGEST_UTTERANCE = timedelta(minutes=1)
_SHORTEST_QUOTE = 8  # characters; an answer may hold 「はい」 without quoting anyone


class Forgetting:
    def __init__(
        self,
        context: Context,
        fires: Fires,
        lessons: Lessons,
        retracting: Retracting,
        kept_since: datetime | None,
    ) -> None:
        self._context, self._fires, self._lessons, self._retracting = context, fires, lessons, retracting
        self.kept_since = kept_since
        self._day: date | None = None
        self._latest = Erase(LONG_AGO, LONG_AGO)

    def catch_up(self) -> None:
        """Talk expires at a start and at midnight, never on a reload, so a slip while editing `keep_days` erases nothing."""
        context, today = self._context, self._context.settings.day_of(self._context.now)
        if today == self._day or context.now != context.horizon:
            return
        self._day = today
        if (since := context.settings.kept_since(context.now)) != self.kept_since:
            self.kept_since = since
            self._expire(TimeSpan(LONG_AGO, since, ROOM))
            for meeting in context.history.meetings.imported():
                if meeting.imported_at and meeting.imported_at < since:
                    self._expire(meeting.span)

    def forget(self, start: datetime, end: datetime) -> None:
        """A line that reaches into the span goes whole, and so does a later answer that quotes one."""
        nearby = self._context.history.lines_between(start - _LONGEST_UTTERANCE, end)
        start = min([start, *(line.utterance.start for line in nearby if line.utterance.end > start)])
        lines = [line for line in nearby if line.utterance.start >= start]
        self._latest = Erase(start, min(end, self._context.now))
        self._erase(Erase(start, end), lines)

    def forget_meeting(self, meeting: Meeting) -> None:
        """Another meeting that was going on at the same time stays."""
        span = meeting.span
        self._erase(Erase(span.start, span.end, span.track), self._lines_in(span))
        self._context.emit(ForgetNotes(meeting.id))

    def has_only_notes(self, meeting_id: int) -> bool:
        """Whether this meeting has been erased, and has left a file in the notes folder."""
        history = self._context.history
        return not history.meetings.get(meeting_id) and bool(history.notes.of_meeting(meeting_id))

    def covers(self, utterance: Utterance) -> bool:
        """Whether this was still waiting for Whisper when it was forgotten."""
        span = self._latest
        return (
            utterance.origin is Origin.MICROPHONE
            and utterance.start < span.end
            and utterance.end > span.start
        )

    def _expire(self, span: TimeSpan) -> None:
        self._erase(Erase(span.start, span.end, span.track, expired=True), self._lines_in(span))

    def _lines_in(self, span: TimeSpan) -> list[Line]:
        return self._context.history.lines_between(span.start, span.end, track=span.track)

    def _erase(self, span: Erase, lines: list[Line]) -> None:
        self._context.emit(span)
        if not lines:
            return
        trim_meetings(self._context, span.span)
        line_ids, fire_ids = {line.id for line in lines}, {line.fire_id for line in lines}
        talk = span_of(lines)
        texts, erased = {line.utterance.text for line in lines}, set()
        quotes = () if span.expired else [text for text in texts if len(text) >= _SHORTEST_QUOTE]
        for fire in sorted(self._fires.remembered(), key=lambda fire: fire.id):
            later = fire.spoken_until >= span.start
            quoting = later and any(quote in fire.answer for quote in quotes)
            covering = any(one.overlaps(talk) for one in (fire.covered, fire.about) if one)
            if fire.id in fire_ids or fire.line_id in line_ids or quoting or covering:
                texts.add(fire.text)
                erased.add(fire.id)
                self._blank(fire)
            elif later:
                passages = tuple(
                    one
                    for one in fire.passages
                    if line_ids.isdisjoint(one.line_ids) and one.fire_id not in erased
                )
                if fire.prompt or passages != fire.passages:
                    self._fires.save(replace(fire, prompt="", passages=passages))
        for lesson in self._lessons:
            evidence = tuple(fire_id for fire_id in lesson.evidence if fire_id not in erased)
            kept = replace(
                lesson, evidence=evidence, conflict="…" if lesson.conflict in texts else lesson.conflict
            )
            if kept != lesson:
                self._lessons.save(kept)
        self._context.emit(TalkErased())
        self._context.log("forgotten", lines=len(lines), fires=len(erased))

    def _blank(self, fire: Fire) -> None:
        if fire.open and fire.state is not FireState.RETRACTED:
            fire = self._retracting.retract(fire, Retraction.CANCELLED, "forgotten")
        self._fires.save(fire.without_words())
