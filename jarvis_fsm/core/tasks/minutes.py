"""The minutes of a meeting, from its talk if that fits one run, and otherwise from notes on it.

They count against meeting mode's cap in every mode.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from jarvis_fsm.core.meetings.minutes import UNTITLED, dates_of
from jarvis_fsm.core.recall.meeting import Piece, span_of, speakers_of, talk_in
from jarvis_fsm.core.recall.notes import with_parts
from jarvis_fsm.core.recall.prompt import bare_prompt, estimate_tokens
from jarvis_fsm.core.recall.scope import wanted_span
from jarvis_fsm.core.recall.wording import timed_text
from jarvis_fsm.core.tasks.protocol import (
    AskAgent,
    Assignment,
    CardExtras,
    Decline,
    Plan,
    PlannedRun,
    Post,
    Task,
)
from jarvis_fsm.core.tasks.reading import Progress, Reader, has_cut_notes, keep_notes
from jarvis_fsm.hearing.minutes_request import asks_for_minutes, has_wish
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.model.answer import Cause, Outcome, Problem
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import BudgetState, FireState, Mode
from jarvis_fsm.model.talk import Line

_TITLED = re.compile(r"# +(?P<title>.+)\n*")
_SEARCHED_FIRES = 200
_ENDED = (FireState.POSTED, FireState.RETRACTED, FireState.FAILED, FireState.BLOCKED, FireState.MISSED)


@dataclass(frozen=True, slots=True)
class MinutesDetails:
    wish: str = ""  # the request, if it asks for more than plain minutes
    when: str = ""
    speakers: str = ""
    lines: int = 0
    notes_cut: bool = False
    progress: Progress = field(default_factory=Progress)


class Minutes(Task[MinutesDetails]):
    name, details, priority, in_background = TaskName.MINUTES, MinutesDetails, 3, True
    title = UNTITLED

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return asks_for_minutes(request, rules)

    def plan(self, assignment: Assignment[MinutesDetails]) -> Plan:
        if assignment.details.progress.waiting:
            return _next_round(assignment, assignment.details.progress)
        context, fire = assignment.context, assignment.fire
        request = parse_request(fire.request, context.rules)
        span = fire.about or wanted_span(context, fire, request)
        if not (lines := talk_in(context, span) if span else []):
            return Decline(Problem(Cause.NO_TALK))
        wish = fire.request if has_wish(request, context.rules) else ""
        assignment.fire = replace(fire, about=span_of(lines), covered=span_of(lines))
        assignment.details = replace(
            assignment.details,
            wish=wish,
            when=dates_of(lines[0].utterance.start, lines[-1].utterance.start, context.settings),
            speakers=", ".join(speakers_of(lines)),
            lines=len(lines),
        )
        earlier = _earlier_attempts(assignment)
        if earlier and not (fire.retry_of or earlier[0].is_answered):
            assignment.fire = replace(assignment.fire, retry_of=earlier[0].id)
        if written := _written_before(assignment.result(), earlier):
            return Post(written)
        return _write(assignment, lines)

    def receive(self, assignment: Assignment[MinutesDetails], run: int, outcome: Outcome) -> str | None:
        details = assignment.details
        if details.progress.running:
            keep_notes(assignment, details.progress.running[run], outcome)
            return None
        if details.notes_cut:
            assignment.fire = replace(assignment.fire, problem=Problem(Cause.OUTPUT_CAP))
        titled = _TITLED.match(outcome.answer)
        title = titled["title"] if titled else self.title[assignment.context.settings.config.language]
        speakers, body = (
            details.speakers and f"👥 {as_text(details.speakers)}",
            outcome.answer[titled.end() if titled else 0 :],
        )
        return "\n\n".join(filter(None, (f"# {title} {details.when}", speakers, body)))

    def card(self, fire: Fire, details: MinutesDetails) -> CardExtras:
        return details.progress.card(fire)


def _earlier_attempts(assignment: Assignment[MinutesDetails]) -> list[Fire]:
    """At these minutes, newest first. The talk may have gone on since."""

    def subject(fire: Fire) -> tuple[object, ...]:
        beginning = fire.about and (fire.about.start, fire.about.track)
        return fire.task, fire.account, beginning, fire.details.get("wish")

    wanted = subject(assignment.result())
    return [fire for fire in assignment.fires.latest(_ENDED, _SEARCHED_FIRES) if subject(fire) == wanted]


def _written_before(wanted: Fire, earlier: Sequence[Fire]) -> str | None:
    """The last minutes of the same talk, if they are whole and nobody has taken back them or a copy of them."""

    def source(fire: Fire) -> tuple[object, ...]:
        return fire.about, fire.details.get("speakers"), fire.details.get("lines")

    for fire in (fire for fire in earlier if source(fire) == source(wanted)):
        if fire.state is FireState.RETRACTED:
            return None
        if fire.state is FireState.POSTED and fire.has_run:
            return None if fire.problem else fire.answer
    return None


def _write(assignment: Assignment[MinutesDetails], lines: list[Line]) -> Plan:
    """The last run if the talk or the notes on it fit one, and otherwise the first round of notes."""
    context, fire = assignment.context, assignment.fire
    noted = with_parts(context, lines, fire.account, fire.id)
    for pieces in (lines, noted):
        if run := _last_run(assignment, pieces):
            progress = assignment.details.progress.next_round(0)
            assignment.details = replace(
                assignment.details, progress=progress, notes_cut=has_cut_notes(pieces)
            )
            return _ask(assignment, (run,))
    reader = Reader(assignment, _cap(assignment))
    if not (todo := reader.split(noted)):
        return Decline(Problem(Cause.TOO_LONG))
    return _next_round(
        assignment, replace(assignment.details.progress, waiting=todo), reader.price(noted, todo)
    )


def _last_run(assignment: Assignment[MinutesDetails], pieces: Sequence[Piece]) -> PlannedRun | None:
    """None if they do not fit."""
    settings, details, cap = assignment.context.settings, assignment.details, _cap(assignment)
    instructions = (
        f"{settings.rules.tasks.minutes.instructions} {settings.rules.briefing.instructions.minutes}"
    )
    beside = {"meeting": f"{details.when} {details.speakers}", "request": details.wish}
    question, tokens = bare_prompt(settings, instructions, "talk", "", cap, **beside)
    talk = timed_text(settings, pieces)
    if tokens + estimate_tokens(talk, settings.rules.modes.prompt) + question.longest_answer_tokens > cap:
        return None
    question, tokens = bare_prompt(settings, instructions, "talk", talk, cap, **beside)
    return PlannedRun(question, tokens, question.longest_answer_tokens)


def _next_round(assignment: Assignment[MinutesDetails], progress: Progress, price: int = 0) -> Plan:
    progress = progress.next_round(assignment.context.rules.briefing.reading.side_by_side)
    assignment.details = replace(assignment.details, progress=progress)
    return _ask(assignment, tuple(map(Reader(assignment, _cap(assignment)).run_for, progress.running)), price)


def _ask(assignment: Assignment[MinutesDetails], runs: tuple[PlannedRun, ...], price: int = 0) -> Plan:
    """`price` is of all the work that these runs begin, so that nothing is spent on minutes that cannot be finished."""
    plan, left = AskAgent(runs, _cap(assignment), Mode.MEETING), assignment.budget.standing(Mode.MEETING).left
    if assignment.budget.state is BudgetState.EXHAUSTED:
        return Decline(Problem(Cause.NO_BUDGET), blocked=True)
    if (needed := max(price, plan.tokens)) > left:
        return Decline(Problem(Cause.NO_ROOM_FOR_MINUTES, f"{needed:,} > {left:,}"), blocked=True)
    return plan


def _cap(assignment: Assignment[MinutesDetails]) -> int:
    return assignment.context.rules.modes.meeting.tokens_per_fire


TASK = Minutes()
