"""Erasing talk, and all that was made from it. Figures stay: tokens, counts and learned patterns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Effect, Erase, FireStepped, ForgetNotes, Log, TalkErased
from jarvis_fsm.core.erasing.arrivals import misdated_spans
from jarvis_fsm.core.facts.kept import erase_facts
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.learning.lessons import Lessons
from jarvis_fsm.core.listening.retracting import Retracting
from jarvis_fsm.core.meetings.changing import trim_meetings
from jarvis_fsm.core.recall.meeting import span_of
from jarvis_fsm.model.answer import Problem
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import Passage, TimeSpan
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line, Origin, Utterance
from jarvis_fsm.model.verdict import Retraction

_LONGEST_UTTERANCE = timedelta(minutes=1)
_STAMP = timedelta(milliseconds=1)  # a log record's time is rounded down to this
_SHORTEST_QUOTE = 8  # characters; an answer may hold 「はい」 without quoting anyone


@dataclass(frozen=True, slots=True)
class _Erased:
    """What is going. The fires' ids and texts grow as their cards are found."""

    spans: list[TimeSpan]
    line_ids: set[int]
    quotes: list[str]
    fire_ids: set[int]
    texts: set[str]
    fact_ids: set[int]

    def overlaps(self, *spans: TimeSpan | None) -> bool:
        return any(span.overlaps(erased) for span in spans if span for erased in self.spans)

    def holds(self, passage: Passage) -> bool:
        return passage.fire_id in self.fire_ids or not self.line_ids.isdisjoint(passage.line_ids)

    def is_source_of(self, fire: Fire) -> bool:
        """Whether the card is a call among this talk, was made from all of some of it as minutes are, or held its facts."""
        is_call = fire.id in self.fire_ids or fire.line_id in self.line_ids
        return (
            is_call or self.overlaps(fire.covered, fire.about) or not self.fact_ids.isdisjoint(fire.fact_ids)
        )

    def may_be_in(self, fire: Fire) -> bool:
        """Whether the card's agent was shown some of this talk, which its answer may then hold in any words."""
        return (
            self.overlaps(fire.talk_shown)
            or any(map(self.holds, fire.passages))
            or any(quote in fire.answer for quote in self.quotes)
        )


class Forgetting:
    def __init__(self, context: Context, fires: Fires, lessons: Lessons, retracting: Retracting) -> None:
        self._context, self._fires, self._lessons, self._retracting = context, fires, lessons, retracting
        self._latest = TimeSpan(LONG_AGO, LONG_AGO)

    def forget(self, start: datetime, end: datetime, *, by_arrival: bool = False) -> None:
        """A line that reaches into the span goes whole. `by_arrival` adds what came in then under a wrong time."""
        history = self._context.history
        nearby = history.lines_between(start - _LONGEST_UTTERANCE, start)
        span = TimeSpan(
            min([start, *(one.utterance.start for one in nearby if one.utterance.end > start)]), end
        )
        self._latest = TimeSpan(span.start, min(end, self._context.now))
        self._erase([span, *(misdated_spans(history, span) if by_arrival else ())])

    def forget_meeting(self, meeting: Meeting) -> None:
        """Another meeting that was going on at the same time stays."""
        self._erase([meeting.span])
        self._context.emit(ForgetNotes(meeting.id))

    def strike(self, span: TimeSpan, fire_id: int) -> None:
        """The request goes too, since it may repeat the secret. If it has only just been heard, it is never stored."""
        self._context.effects[:] = [
            effect for effect in self._context.effects if not _holds_words_of(effect, span, fire_id)
        ]
        self._latest = span
        self._erase([span], spared_fire_id=fire_id)

    def expire(self, spans: Sequence[TimeSpan]) -> None:
        """Its facts stay. So does a later answer that only drew on this talk, until its own day expires."""
        self._erase(spans, expired=True)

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

    def _erase(self, spans: Sequence[TimeSpan], *, expired: bool = False, spared_fire_id: int = 0) -> None:
        context = self._context
        for span in spans:
            context.emit(Erase(span.start, span.end, span.track, expired))
        groups = [context.history.lines_between(span.start, span.end, track=span.track) for span in spans]
        lines = [line for group in groups for line in group]
        fact_ids = set() if expired else erase_facts(context, spans)
        if not (lines or fact_ids):
            return
        texts = {line.utterance.text for line in lines}
        erased = _Erased(
            spans=[span_of(group) for group in groups if group],
            line_ids={line.id for line in lines},
            quotes=[text for text in texts if len(text) >= _SHORTEST_QUOTE],
            fire_ids={line.fire_id for line in lines if line.fire_id} - {spared_fire_id},
            texts=texts,
            fact_ids=fact_ids,
        )
        trim_meetings(context, erased.spans, erased.line_ids)
        cards = self._clear_fires(erased, expired=expired)
        self._clear_lessons(erased)
        context.emit(TalkErased())
        context.log("forgotten", lines=len(erased.line_ids), fires=cards)

    def _clear_fires(self, erased: _Erased, *, expired: bool) -> int:
        """Gives how many cards went. They are taken in order, so that one made from an erased card goes too."""
        first_line_id = min(erased.line_ids, default=0)
        began = min((span.start for span in erased.spans), default=LONG_AGO)
        count = 0
        for fire in sorted(self._fires.remembered(), key=lambda fire: fire.id):
            is_later = fire.spoken_until >= began or (fire.line_id or 0) >= first_line_id
            if erased.is_source_of(fire) or (is_later and not expired and erased.may_be_in(fire)):
                erased.texts.add(fire.text)
                erased.fire_ids.add(fire.id)
                self._blank(fire)
                count += 1
            elif is_later and (cleared := _without_copies(fire, erased)) != fire:
                self._fires.save(cleared)
        return count

    def _clear_lessons(self, erased: _Erased) -> None:
        for lesson in self._lessons:
            evidence = tuple(fire_id for fire_id in lesson.evidence if fire_id not in erased.fire_ids)
            conflict = "…" if lesson.conflict in erased.texts else lesson.conflict
            if (kept := replace(lesson, evidence=evidence, conflict=conflict)) != lesson:
                self._lessons.save(kept)

    def _blank(self, fire: Fire) -> None:
        if fire.open and fire.state is not FireState.RETRACTED:
            fire = self._retracting.retract(fire, Retraction.CANCELLED, "forgotten")
        self._fires.save(fire.without_words())


def _holds_words_of(effect: Effect, span: TimeSpan, fire_id: int) -> bool:
    """Whether this has the words of a request to strike: its line, its log record, or its fire as it was heard."""
    match effect:
        case Line(utterance=said):
            return span.start <= said.start < span.end
        case Log({"event": "utterance", "spoken_at": stamp}):
            return span.start - _STAMP <= datetime.fromisoformat(stamp) < span.end
        case Fire(id=own_id, line_id=int()) | FireStepped(Fire(id=own_id, line_id=int())):
            return own_id == fire_id
    return False


def _without_copies(fire: Fire, erased: _Erased) -> Fire:
    """A dry run's prompt holds talk word for word, and so may a failed agent's own words."""
    return replace(
        fire,
        prompt="",
        problem=fire.problem and (Problem(fire.problem.cause) if fire.has_run else fire.problem),
        passages=tuple(passage for passage in fire.passages if not erased.holds(passage)),
    )
