"""Which talk goes with a request: all of the meeting if it fits, and otherwise the passages that bear on it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, takewhile

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.briefing import Briefer, Read, Selection
from jarvis_fsm.core.recall.choosing import as_passages, choose
from jarvis_fsm.core.recall.meeting import Piece, is_meeting, without_calls
from jarvis_fsm.core.recall.notes import with_parts
from jarvis_fsm.core.recall.passages import Recall
from jarvis_fsm.core.recall.prompt import talk_heading
from jarvis_fsm.core.recall.ranking import Ranking, rank
from jarvis_fsm.core.recall.scope import (
    MOST_READ_LINES,
    MOST_WEIGHED_LINES,
    Scope,
    end_of,
    last_meeting_in_reach,
)
from jarvis_fsm.core.recall.subject import Subject, subject_of
from jarvis_fsm.core.recall.wording import timed_text, tokens_of, without_back_channels
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import ROOM, Part, Passage, TimeSpan
from jarvis_fsm.model.talk import Line

_NOTES_SHARE = 0.6  # of the room, for kept notes that go beside passages
_DISTANT_SHARE = 0.25  # of the room, for passages from other meetings
_DOUBTFUL_SHARE = 0.35  # of the room, for a request that may not be about the talk
_SUBJECT_SHARE = 0.5  # of a request's key words; a line that has this much of them makes it about the talk
_TAG_TOKENS = 10


class Selector:
    def __init__(
        self,
        context: Context,
        fire: Fire,
        request: ParsedRequest,
        scope: Scope,
        briefer: Briefer,
        latest_fire: Fire | None,
    ) -> None:
        """`latest_fire` is the exchange that the prompt has anyway."""
        self._context, self._settings, self._fire, self._request = context, context.settings, fire, request
        self._scope, self._briefer, self._latest_fire = scope, briefer, latest_fire
        # 「今日の天気は？」 names a time too, but does not ask what was said then.
        self._named = scope.named if fire.about or request.refers_back or request.compares else None
        self._present_ids = {line.id for line in scope.latest}

    def on_subject(self, *, wide: bool) -> Selection:
        """For a request about one thing, or about nothing that was said. A `wide` one may use the fire's whole cap."""
        context, named, present, others = self._context, self._named, self._present_talk, self._other_talk
        if context.rules.recall.scope == "off" and not self._fire.about:
            return Selection(Read.LATEST)
        room = self._briefer.room(whole_cap=wide or bool(named and others))
        if (present or named) and (whole := self._everything(others, room)):
            return self._with_distant(whole, room, [*others, *self._scope.latest])
        subject = (
            Subject.TALK
            if wide or named
            else subject_of(self._request, context.rules, context.history.meanings)
        )
        if subject is not Subject.GENERAL and (lines := self._content):
            ranking = rank(context, lines, self._fire.request, self._request)
            if granted := room if wide or named else self._room_for(subject, ranking):
                return self._passages(lines, ranking, granted)
        has_more = bool(present or (others and subject is Subject.TALK))
        return self._with_distant(Selection(Read.LATEST, has_more=has_more), room, ())

    def on_whole(self, lines: Sequence[Line], pieces: Sequence[Piece]) -> Selection:
        """`pieces` stand for `lines`, as notes or as themselves. The selection may not fit the prompt."""
        present, call = self._scope.present, self._fire.line_id
        talk = [line for line in lines if line.id != call]
        others = [
            line
            for line in talk
            if line.track != ROOM or not (present and line.utterance.start >= present.start)
        ]
        parts = [piece for piece in pieces if isinstance(piece, Part)]
        said = [piece for piece in pieces if isinstance(piece, Line) and piece.id != call]
        said = without_back_channels(self._settings, said)
        if not (parts or others) and talk[-1:] == self._present_talk[-1:]:  # it leads up to the call
            return Selection(Read.MEETING, talk=self._as_talk(said))
        unsent = [line for line in said if line.id not in self._briefer.latest_line_ids]
        read, notes = Read.NOTES if parts else Read.MEETING, timed_text(self._settings, parts)
        return Selection(
            read, as_passages(self._settings, unsent), notes, other_talk=others, has_more=bool(parts)
        )

    def with_subject(self, selection: Selection, lines: Sequence[Line]) -> Selection:
        """Notes lose detail, so passages on the request's own subject fill the room that they leave."""
        if selection.read is not Read.NOTES or not self._request.keys:
            return selection
        lines = without_back_channels(self._settings, lines)
        ranking = rank(self._context, lines, self._fire.request, self._request)
        return self._with_chosen(selection, lines, ranking, self._briefer.room(whole_cap=True))

    def end_that_fits(self, lines: Sequence[Line], pieces: Sequence[Piece]) -> Sequence[Piece]:
        """As many of the last pieces as one prompt can take, for when a meeting cannot all be read."""
        costs = accumulate(tokens_of(self._settings, piece) for piece in reversed(pieces))
        room = self._briefer.room(whole_cap=True)
        counts = range(1, sum(1 for _ in takewhile(lambda cost: cost <= room, costs)) + 1)
        count = bisect_left(
            counts, True, key=lambda count: not self.fits(self.on_whole(lines, pieces[-count:]))
        )
        return pieces[len(pieces) - count :]

    def on_findings(self, findings: Sequence[Part], first_passages: Sequence[Passage]) -> Selection:
        """After a second reading: what that found, the latest first if not all fits, and the first reading's passages."""
        selection, kept = Selection(Read.FINDINGS, other_talk=self._other_talk), list[Part]()
        for finding in sorted(findings, key=lambda part: part.span.start, reverse=True):
            if self.fits(fuller := replace(selection, notes=timed_text(self._settings, [finding, *kept]))):
                selection, kept = fuller, [finding, *kept]
        return self._with_fitting(selection, first_passages, self._briefer.room(whole_cap=False))

    def fits(self, selection: Selection) -> bool:
        return self._briefer.cost(selection) <= self._briefer.room(whole_cap=True)

    def unread(self, passages: Sequence[Passage]) -> list[Line]:
        """The talk that the request is about, less what a prompt with these passages holds."""
        sent = {
            *self._briefer.latest_line_ids,
            *(line_id for passage in passages for line_id in passage.line_ids),
        }
        spans = filter(None, (self._other_span, self._scope.present))
        lines = {line.id: line for span in spans for line in end_of(self._context, span, MOST_READ_LINES)}
        talk = sorted(lines.values(), key=lambda line: (line.utterance.start, line.id))
        return [line for line in without_back_channels(self._settings, talk) if line.id not in sent]

    @cached_property
    def _present_talk(self) -> list[Line]:
        return without_calls(self._context, self._scope.latest)

    @cached_property
    def _other_span(self) -> TimeSpan | None:
        """What the request names or, in a quiet room, the last meeting."""
        if self._named or self._is_in_meeting:
            return self._named
        return last_meeting_in_reach(self._context, self._scope.asked_at)

    @cached_property
    def _other_talk(self) -> list[Line]:
        lines = end_of(self._context, self._other_span, MOST_WEIGHED_LINES) if self._other_span else []
        return [line for line in lines if line.id not in self._present_ids and line.id != self._fire.line_id]

    @cached_property
    def _content(self) -> list[Line]:
        """All the talk that the request may be about, oldest first, without calls and back-channels."""
        talk = sorted((*self._other_talk, *self._present_talk), key=lambda line: line.utterance.start)
        return without_back_channels(self._settings, talk)

    @property
    def _is_in_meeting(self) -> bool:
        return is_meeting(self._context, self._present_talk)

    def _everything(self, others: Sequence[Line], room: int) -> Selection | None:
        """The whole of the talk, without calls and back-channels if need be. None if it is too long even so."""
        if (others and not self._named) or MOST_WEIGHED_LINES in (len(others), len(self._scope.latest)):
            return None
        for lines in ([*others, *self._scope.latest], self._content):
            if (
                sum(tokens_of(self._settings, line) for line in lines)
                <= room + self._briefer.latest_talk_tokens
            ):
                named = as_passages(
                    self._settings, [line for line in lines if line.id not in self._present_ids]
                )
                talk = self._as_talk([line for line in lines if line.id in self._present_ids])
                if self._briefer.cost(selection := Selection(Read.MEETING, named, "", talk, others)) <= room:
                    return selection
        return None

    def _as_talk(self, lines: Sequence[Line]) -> str:
        if not lines:
            return ""
        since = lines[0].utterance.start
        return "\n".join(
            (talk_heading(self._settings, since), timed_text(self._settings, lines, since), self._fire.lead)
        )

    def _room_for(self, subject: Subject, ranking: Ranking) -> int:
        """A request made during a meeting gets the benefit of the doubt, and one made in a quiet room does not."""
        rules, room = self._context.rules, self._briefer.room(whole_cap=False)
        has_words, little = ranking.word_share >= _SUBJECT_SHARE, int(room * _DOUBTFUL_SHARE)
        if not self._is_in_meeting:
            is_alike = (ranking.best_similarity or 0) * 100 >= rules.briefing.choosing.similarity
            is_found = subject is Subject.TALK and (has_words or is_alike)
            return 0 if not is_found else room if self._request.refers_back else little
        if ranking.word_share and self._request.says(rules.tasks.summary.words):
            return self._briefer.room(whole_cap=True)  # it sums up a subject that was talked about
        if subject is Subject.TALK or has_words:
            return room
        return little if ranking.best_similarity is not None or ranking.word_share else 0

    def _passages(self, lines: Sequence[Line], ranking: Ranking, room: int) -> Selection:
        notes = self._kept_notes(self._other_talk, int(room * _NOTES_SHARE)) if self._named else ""
        selection = Selection(Read.PASSAGES, notes=notes, other_talk=self._other_talk, has_more=True)
        selection = self._with_distant(
            selection, self._briefer.cost(selection) + int(room * _DISTANT_SHARE), lines
        )
        return self._with_chosen(selection, lines, ranking, room)

    def _kept_notes(self, lines: Sequence[Line], room: int) -> str:
        parts = [
            piece for piece in with_parts(self._context, lines, self._fire.account) if isinstance(piece, Part)
        ]
        fits = sum(tokens_of(self._settings, part) for part in parts) <= room
        return timed_text(self._settings, parts) if fits else ""

    def _with_chosen(
        self, selection: Selection, lines: Sequence[Line], ranking: Ranking, room: int
    ) -> Selection:
        sent = {
            *self._briefer.latest_line_ids,
            *(one for passage in selection.passages for one in passage.line_ids),
        }
        left = room - self._briefer.cost(selection) - _TAG_TOKENS
        return replace(
            selection,
            passages=(*selection.passages, *choose(self._settings, lines, ranking.scores, left, sent)),
        )

    def _with_distant(self, selection: Selection, room: int, known: Sequence[Line]) -> Selection:
        """Adds passages from other meetings, and earlier answers."""
        recall = Recall(self._settings, self._context.history, self._fire, self._request)
        lines = {*self._briefer.latest_line_ids, *(line.id for line in known)}
        found = recall.passages(lines, [self._latest_fire.id] if self._latest_fire else [], self._fire.about)
        return self._with_fitting(selection, found, room)

    def _with_fitting(self, selection: Selection, passages: Sequence[Passage], room: int) -> Selection:
        for passage in passages:
            if (
                self._briefer.cost(fuller := replace(selection, passages=(*selection.passages, passage)))
                <= room
            ):
                selection = fuller
        return selection
