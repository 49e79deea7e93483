"""The minutes of a meeting, written in parts. They count against meeting mode's cap in every mode."""

from dataclasses import dataclass, replace

from jarvis_fsm.core.recall.briefing import wanted_span
from jarvis_fsm.core.recall.meeting import span_of, talk_in, with_parts
from jarvis_fsm.core.recall.notes import next_step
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
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.model.answer import Cause, Outcome, Problem
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.text import Text


@dataclass(frozen=True, slots=True)
class MinutesDetails:
    part: Part | None = None  # the one that is being written
    parts_left: int = 0


class Minutes(Task[MinutesDetails]):
    name, details, priority, in_background = TaskName.MINUTES, MinutesDetails, 3, True
    title = Text("Minutes", "議事録")

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        own = rules.tasks.minutes
        return (
            request.says(own.words)
            and not request.has_subject_besides(own.words, own.around, rules.tasks.summary.of_the_talk)
            and not request.says(rules.wake.request.question_words)
        )

    def plan(self, assignment: Assignment[MinutesDetails]) -> Plan:
        context, fire = assignment.context, assignment.fire
        span = fire.about or wanted_span(context, fire, parse_request(fire.request, context.rules))
        lines = [line for line in talk_in(context, span) if line.id != fire.line_id] if span else []
        if not lines:
            return Decline(Problem(Cause.NO_TALK))
        assignment.fire = replace(fire, about=span_of(lines), covered=span_of(lines))
        pieces, cap = with_parts(context, lines, fire.account), context.rules.modes.meeting.tokens_per_fire
        if len(pieces) == 1 and isinstance(whole := pieces[0], Part):
            return Post(whole.text)
        if (step := next_step(context.settings, pieces, fire.account, cap)) is None:
            return Decline(Problem(Cause.TOO_LONG))
        if step.tokens_left > (left := assignment.budget.standing(Mode.MEETING).left):
            return Decline(
                Problem(Cause.NO_ROOM_FOR_MINUTES, f"{step.tokens_left:,} > {left:,}"), blocked=True
            )
        assignment.details = MinutesDetails(step.part, step.steps_left)
        run = PlannedRun(step.question, step.prompt_tokens, step.question.longest_answer_tokens)
        return AskAgent((run,), cap, Mode.MEETING)

    def receive(self, assignment: Assignment[MinutesDetails], run: int, outcome: Outcome) -> str | None:
        details = assignment.details
        if details.part:
            assignment.context.emit(replace(details.part, text=outcome.answer))
        return outcome.answer if details.parts_left == 1 else None

    def card(self, fire: Fire, details: MinutesDetails) -> CardExtras:
        left = details.parts_left if fire.open else 0
        progress = Text(f"About {left} parts to go", f"残り約 {left} パート")
        return CardExtras(notes=(progress,) if left else (), parts_left=left)


TASK = Minutes()
