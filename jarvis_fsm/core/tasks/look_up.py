"""Asking again with web search. Only the request is sent, and an account of its own pays."""

from dataclasses import dataclass, replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.prompt import bare_prompt
from jarvis_fsm.core.tasks.protocol import AskAgent, Assignment, CardExtras, Decline, Plan, PlannedRun, Task
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question, Source
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import Account, FireState
from jarvis_fsm.model.text import Text

_SEARCHING = Text("Searching the web…", "ウェブを検索しています…")


@dataclass(frozen=True, slots=True)
class LookUpDetails:
    sources: tuple[Source, ...] = ()


class WebLookUp(Task[LookUpDetails]):
    name, details, priority = TaskName.LOOK_UP, LookUpDetails, 2

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return rules.tasks.look_up.by_voice and request.says(rules.tasks.look_up.words)

    def account(self, usual: Account) -> Account:
        return Account.LOOK_UP if usual is Account.LIVE else usual

    def plan(self, assignment: Assignment[LookUpDetails]) -> Plan:
        context, budget = assignment.context, assignment.budget
        each = context.rules.tasks.look_up.tokens_each
        if assignment.fire.account is Account.LOOK_UP:
            budget.lift("asked")  # a person asks for each look-up, which is all that lifting needs
            if context.settings.config.agent.backend != "claude":
                return Decline(Problem(Cause.NO_WEB))
            if each > budget.standing().left:
                budget.exhaust(0)
                return Decline(Problem(Cause.NO_ROOM_FOR_LOOK_UP), blocked=True)
        question, tokens = look_up_question(context, assignment.fire)
        return AskAgent((PlannedRun(question, tokens, max(0, each - tokens)),), each, assignment.mode)

    def receive(self, assignment: Assignment[LookUpDetails], run: int, outcome: Outcome) -> str:
        assignment.details = LookUpDetails(outcome.sources)
        return outcome.answer

    def card(self, fire: Fire, details: LookUpDetails) -> CardExtras:
        progress = _SEARCHING if fire.state is FireState.RUNNING else None
        return CardExtras(Text("Web", "ウェブ"), sources=details.sources, follow_up=True, progress=progress)


def look_up_question(context: Context, fire: Fire) -> tuple[Question, int]:
    rules, settings = context.rules.tasks.look_up, context.settings
    instructions = f"{rules.instructions} Today is {settings.day_of(context.now)}."
    question, tokens = bare_prompt(settings, instructions, "request", fire.request, rules.tokens_each)
    return replace(question, web_turns=rules.turns), tokens


TASK = WebLookUp()
