"""An answer, for every request that no other task takes. It spends as little as will do, in this order:

1. If the meeting fits one prompt, all of it is sent.
2. Otherwise the passages that bear on the request are.
3. A request about the whole meeting gets notes on it, which are written first where there are none.
4. If the agent replies that the answer is not in what it got, the rest is read with the request in hand.

Steps 3 and 4 take several runs. In a mode that does not allow them unasked, the card offers them with their price.
A request for no more than the tasks of earlier meetings takes none of these steps: their minutes have the list.
"""

from dataclasses import replace

from jarvis_fsm.core.recall.prompt import least_tokens
from jarvis_fsm.core.tasks.answer_card import AnswerDetails, answer_card
from jarvis_fsm.core.tasks.answer_planner import NOT_FOUND, Planner
from jarvis_fsm.core.tasks.earlier_todos import EarlierTodos
from jarvis_fsm.core.tasks.protocol import (
    Assignment,
    CardExtras,
    Decline,
    Plan,
    Post,
    Task,
)
from jarvis_fsm.core.tasks.reading import Progress, keep_notes
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.answer import Cause, Outcome, Problem
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.marker import has_marker, without_marker
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import BudgetState, Mode


class Answer(Task[AnswerDetails]):
    name, details, priority = TaskName.ANSWER, AnswerDetails, 0
    is_wide = False  # whether a request on one subject gets as much talk as the fire's cap allows

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return True

    def plan(self, assignment: Assignment[AnswerDetails]) -> Plan:
        todos = EarlierTodos(assignment)
        if todos.span and not assignment.fire.covered:  # so that the answer is forgotten with those meetings
            assignment.fire = replace(assignment.fire, covered=todos.span)
        if assignment.details == AnswerDetails() and (listing := todos.listing()):
            assignment.details = AnswerDetails(from_minutes=True)
            return Post(listing)
        rules, budget = assignment.context.rules, assignment.budget
        mode = assignment.mode
        if assignment.details.granted and mode not in rules.briefing.reading.at_once_in:
            mode = Mode.MEETING  # like minutes, a reading that a person asked for counts against that cap
        cap, left = rules.modes.caps(mode).tokens_per_fire, budget.standing(mode).left
        needed = least_tokens(assignment.context.settings, assignment.fire.request)
        if needed > cap:
            return Decline(Problem(Cause.TOO_LONG))
        if budget.state is BudgetState.EXHAUSTED or needed > left:
            budget.exhaust(needed)
            return Decline(Problem(Cause.NO_BUDGET), blocked=True)
        return Planner(assignment, mode, cap, left, todos.for_prompt()).plan(wide=self.is_wide)

    def receive(self, assignment: Assignment[AnswerDetails], run: int, outcome: Outcome) -> str | None:
        details, text = assignment.details, without_marker(outcome.answer)
        if details.progress.running and details.reads_again:
            finding = replace(details.progress.running[run], text=text)
            assignment.details = replace(
                details, findings=(*details.findings, finding) if text else details.findings
            )
        elif details.progress.running:
            keep_notes(assignment, details.progress.running[run], replace(outcome, answer=text))
        elif details.has_more and has_marker(outcome.answer):
            assignment.details = replace(details, reads_again=True, progress=Progress())
        else:
            if details.notes_cut:
                assignment.fire = replace(assignment.fire, problem=Problem(Cause.OUTPUT_CAP))
            return text or NOT_FOUND[assignment.context.settings.config.language]
        return None

    def take_offer(self, details: AnswerDetails) -> AnswerDetails | None:
        return AnswerDetails(granted=True, reads_again=details.reads_again) if details.price else None

    def card(self, fire: Fire, details: AnswerDetails) -> CardExtras:
        return answer_card(fire, details)


TASK = Answer()
