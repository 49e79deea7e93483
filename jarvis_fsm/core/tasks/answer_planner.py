"""Which of an answer's four steps comes next, and the runs that it takes."""

from dataclasses import replace
from typing import Any

from jarvis_fsm.core.recall.breadth import is_about_whole_meeting
from jarvis_fsm.core.recall.briefing import Briefer, Read, Selection
from jarvis_fsm.core.recall.meeting import span_of
from jarvis_fsm.core.recall.notes import with_parts
from jarvis_fsm.core.recall.scope import MOST_READ_LINES, MOST_WEIGHED_LINES, end_of, scope_of
from jarvis_fsm.core.recall.selecting import Selector
from jarvis_fsm.core.tasks.answer_card import AnswerDetails
from jarvis_fsm.core.tasks.protocol import (
    AskAgent,
    Assignment,
    Decline,
    Plan,
    PlannedRun,
    Post,
)
from jarvis_fsm.core.tasks.reading import Progress, Reader, has_cut_notes
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text

_SEARCHED_FIRES = 50
NOT_FOUND = Text("I found nothing about that in the talk.", "会話の中には見つかりませんでした。")
_NOT_FOUND_YET = Text(
    "I found nothing about that in the parts of the meeting that I read.",
    "会議のうち、読んだ範囲には見つかりませんでした。",
)


class Planner:
    """Decides an answer's next step, and notes it in the assignment."""

    def __init__(
        self, assignment: Assignment[AnswerDetails], mode: Mode, cap: int, left: int, todos: str
    ) -> None:
        self._assignment, self._mode, self._cap, self._left = assignment, mode, cap, left
        context, fire = self._context, self._fire = assignment.context, assignment.fire
        self._request = parse_request(fire.request, context.rules)
        self._scope = scope_of(context, fire, self._request)
        count = context.rules.modes.prompt.exchanges
        posted = assignment.fires.before({FireState.POSTED}, fire.spoken_at, count + _SEARCHED_FIRES)
        answers = (one for one in posted if one.account is fire.account and not one.is_instant)
        earlier = [one for one in answers if one.id != fire.parent_id][:count]
        self._briefer = Briefer(context, fire, self._scope, earlier, min(cap, left), todos)
        self._selector = Selector(
            context, fire, self._request, self._scope, self._briefer, next(iter(earlier), None)
        )

    def plan(self, *, wide: bool) -> Plan:
        details, context = self._assignment.details, self._context
        if details.progress.waiting:
            return self._next_round(details.progress)
        if details.reads_again:
            return self._answer_from_findings() if details.progress.running else self._read_again()
        is_whole = details.progress.running or details.granted
        is_whole = is_whole or is_about_whole_meeting(self._request, context.rules, context.history.meanings)
        if is_whole and (lines := self._whole_talk()):
            return self._answer_on_whole(lines)
        wide = wide or self._request.says(context.rules.briefing.choosing.discussions)
        return self._ask(self._selector.on_subject(wide=wide))

    def _whole_talk(self) -> list[Line]:
        """Of the meeting that is meant and, when the request compares, of the present one too."""
        span, present = self._scope.wanted(self._context), self._scope.present
        spans = (
            [span, present]
            if self._request.compares and span and present and not span.overlaps(present)
            else [span]
        )
        return [line for span in spans if span for line in end_of(self._context, span, MOST_READ_LINES)]

    def _answer_on_whole(self, lines: list[Line]) -> Plan:
        self._note_on_fire(covered=span_of(lines))
        if len(lines) < MOST_WEIGHED_LINES and self._selector.fits(
            selection := self._selector.on_whole(lines, lines)
        ):
            return self._ask(selection)
        pieces = with_parts(self._context, lines, self._fire.account, self._fire.id)
        if self._selector.fits(selection := self._selector.on_whole(lines, pieces)):
            self._note(notes_cut=has_cut_notes(pieces))
            return self._ask(self._selector.with_subject(selection, lines))
        reader = Reader(self._assignment, self._cap)
        price = reader.price(pieces, todo) if (todo := reader.split(pieces)) else 0
        if todo and (plan := self._start_reading(todo, price)):
            return plan
        end = self._selector.end_that_fits(lines, pieces)
        self._note(partial=True, price=price)
        self._note_on_fire(covered=span_of(end or lines[-1:]))
        return self._ask(replace(self._selector.on_whole(lines, end), read=Read.PASSAGES, has_more=False))

    def _read_again(self) -> Plan:
        reader, lines = self._second_reader(), self._selector.unread(self._fire.passages)
        if not (todo := reader.split(lines)):
            return Post(NOT_FOUND[self._context.settings.config.language])
        price = reader.price(lines, todo)
        if plan := self._start_reading(todo, price):
            self._note_on_fire(covered=span_of(lines))
            return plan
        self._note(price=price)
        return Post(_NOT_FOUND_YET[self._context.settings.config.language])

    def _answer_from_findings(self) -> Plan:
        findings = self._assignment.details.findings
        self._note(findings=())
        return self._ask(self._selector.on_findings(findings, self._fire.passages))

    def _start_reading(self, todo: tuple[Part, ...], price: int) -> Plan | None:
        """None when it is only to be offered."""
        details = self._assignment.details
        is_allowed = details.granted or self._mode in self._context.rules.briefing.reading.at_once_in
        if is_allowed and price <= self._left:
            return self._next_round(replace(details.progress, waiting=todo))
        return _no_room(price, self._left) if details.granted else None

    def _next_round(self, progress: Progress) -> Plan:
        progress = progress.next_round(self._context.rules.briefing.reading.side_by_side)
        if self._assignment.details.reads_again:
            sent = frozenset(line_id for passage in self._fire.passages for line_id in passage.line_ids)
            runs = tuple(self._second_reader().run_for(stretch, sent) for stretch in progress.running)
        else:
            runs = tuple(map(Reader(self._assignment, self._cap).run_for, progress.running))
        if (plan := AskAgent(runs, self._cap, self._mode)).tokens > self._left:
            return _no_room(plan.tokens, self._left)
        self._note(progress=progress)
        return plan

    def _second_reader(self) -> Reader:
        asker = f"{self._scope.asker}: " if self._scope.asker else ""
        return Reader(self._assignment, self._cap, asker + self._fire.request)

    def _ask(self, selection: Selection) -> AskAgent:
        briefing = self._briefer.write(selection, offer=selection.has_more)
        is_chosen = selection.read is Read.PASSAGES and not self._assignment.details.partial
        self._note_on_fire(
            passages=tuple(sorted(selection.passages, key=lambda passage: passage.at)),
            talk_shown=self._briefer.talk_shown(selection),
            fact_ids=tuple(sorted({*self._fire.fact_ids, *(fact.id for fact in self._briefer.facts)})),
        )
        self._note(
            read=selection.read,
            has_more=selection.has_more,
            progress=self._assignment.details.progress.next_round(0),
            by_words=is_chosen and self._context.history.meanings is None,
            persona_cut=briefing.persona_cut,
        )
        run = PlannedRun(briefing.question, briefing.tokens, briefing.question.longest_answer_tokens)
        return AskAgent((run,), self._cap, self._mode)

    def _note(self, **changes: Any) -> None:
        self._assignment.details = replace(self._assignment.details, **changes)

    def _note_on_fire(self, **changes: Any) -> None:
        self._assignment.fire = replace(self._assignment.fire, **changes)


def _no_room(needed: int, left: int) -> Decline:
    return Decline(Problem(Cause.NO_ROOM_FOR_READING, f"{needed:,} > {left:,}"), blocked=True)
