"""A plain answer, for every request that no other task takes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.briefing import Briefing, brief_answer
from jarvis_fsm.core.recall.prompt import least_tokens
from jarvis_fsm.core.tasks.protocol import (
    AskAgent,
    Assignment,
    CardButton,
    CardExtras,
    Decline,
    NoDetails,
    Plan,
    PlannedRun,
    Task,
)
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import BudgetState, FireState
from jarvis_fsm.model.text import Text

_LOOK_UP = CardButton(Text("Look it up", "ウェブで調べる"), "look-up")
_SEARCHED_FIRES = 50


class Answer(Task[NoDetails]):
    name, details, priority = TaskName.ANSWER, NoDetails, 0

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return True

    def plan(self, assignment: Assignment[NoDetails]) -> Plan:
        return refusal(assignment) or ask(assignment, prepare(assignment, brief_answer))

    def card(self, fire: Fire, details: NoDetails) -> CardExtras:
        return CardExtras(buttons=(_LOOK_UP,) if fire.state is FireState.POSTED else ())


def refusal(assignment: Assignment[Any]) -> Decline | None:
    """Why not even the barest prompt can be sent, if that is so."""
    budget, needed = assignment.budget, least_tokens(assignment.context.settings, assignment.fire.request)
    if needed > _fire_cap(assignment):
        return Decline(Problem(Cause.TOO_LONG))
    if budget.state is BudgetState.EXHAUSTED or needed > budget.standing().left:
        budget.exhaust(needed)
        return Decline(Problem(Cause.NO_BUDGET), blocked=True)
    return None


def prepare(
    assignment: Assignment[Any], brief: Callable[[Context, Fire, list[Fire], int], Briefing]
) -> Briefing:
    context, fire = assignment.context, assignment.fire
    count = context.rules.modes.prompt.exchanges
    posted = assignment.fires.before({FireState.POSTED}, fire.spoken_at, count + _SEARCHED_FIRES)
    earlier = [other for other in posted if other.account is fire.account][:count]
    return brief(context, fire, earlier, min(_fire_cap(assignment), assignment.budget.standing().left))


def ask(assignment: Assignment[Any], briefing: Briefing) -> AskAgent:
    assignment.fire = replace(assignment.fire, passages=briefing.passages, covered=briefing.covered)
    run = PlannedRun(briefing.question, briefing.tokens, briefing.question.longest_answer_tokens)
    return AskAgent((run,), _fire_cap(assignment), assignment.mode)


def _fire_cap(assignment: Assignment[Any]) -> int:
    return assignment.context.rules.modes.caps(assignment.mode).tokens_per_fire


TASK = Answer()
