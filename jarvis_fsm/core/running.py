"""Carrying out a task's plan for one fire: tokens are reserved, the runs start, and each is charged as it ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, assert_never

from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import StartAgent, StopAgent
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.machines.fire import Trigger, has_answer
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.core.tasks import task_named
from jarvis_fsm.core.tasks.protocol import AskAgent, Assignment, Decline, PlannedRun, Post, details_of
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Usage
from jarvis_fsm.model.fire import Fire, Reservation
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.marker import without_marker
from jarvis_fsm.model.states import Account, FireState


class Running:
    def __init__(
        self, context: Context, fires: Fires, mode: CurrentMode, budgets: Mapping[Account, Budget]
    ) -> None:
        self._context, self._fires, self._mode, self._budgets = context, fires, mode, budgets
        self.fire_id: int | None = None
        self._runs: dict[int, PlannedRun] = {}  # that fire's, until each has ended

    def start(self, fire: Fire) -> None:
        task = task_named(fire.task)
        assignment = self._assignment(replace(fire, account=task.account(self._context.account)))
        plan, fire = task.plan(assignment), assignment.result()
        match plan:
            case AskAgent():
                self._ask(fire, plan)
            case Post(text, does):
                self._fires.step(replace(fire, answer=text), Trigger.REUSE, "no run needed")
                self._context.follow_ups += [does] if does else []
            case Decline(problem, blocked):
                trigger = Trigger.BLOCK if blocked else Trigger.FAIL
                self._fires.step(replace(fire, problem=problem), trigger, problem.cause.value)
            case _:
                assert_never(plan)

    def stop(self) -> None:
        if self.fire_id is not None:
            self._context.emit(StopAgent(self.fire_id))

    def finish(self, fire_id: int, run: int | None, outcome: Outcome) -> None:
        fire, run = self._fires.get(fire_id), min(self._runs, default=0) if run is None else run
        if fire_id != self.fire_id or run not in self._runs or not (fire and fire.reservation):
            return
        planned = self._runs.pop(run)
        reserved, usage = fire.reservation, self._usage(planned, outcome)
        fire = self._received(fire, run, outcome, shown=planned.shown)
        if self._runs:
            self._fires.save(_charged(fire, usage, _reserve(self._runs, reserved)))
        else:
            self.fire_id = None
            self._conclude(_charged(fire, usage, None))
        self._charge(fire, reserved, usage)

    def settle_orphans(self) -> None:
        """End the runs that the last daemon died with. Nobody knows what they spent, so their reservation is charged."""
        for fire in self._fires.open():
            if (reserved := fire.reservation) and fire.id != self.fire_id:
                usage = Usage(reserved.prompt_tokens, reserved.answer_tokens, estimated=True)
                tokens, problem = fire.tokens + usage.total, Problem(Cause.INTERRUPTED)
                self._conclude(replace(fire, reservation=None, tokens=tokens, problem=problem))
                self._charge(fire, reserved, usage)

    def _assignment(self, fire: Fire) -> Assignment[Any]:
        details = details_of(task_named(fire.task), fire)
        budget, mode = self._budgets[fire.account], self._mode
        return Assignment(self._context, self._fires, budget, mode.state, fire, details, mode.expires_at)

    def _ask(self, fire: Fire, plan: AskAgent) -> None:
        self.fire_id, self._runs = fire.id, dict(enumerate(plan.runs))
        reservation = _reserve(self._runs, Reservation(0, 0, plan.mode, plan.cap))
        prompt = plan.runs[0].question.whole if fire.account is Account.DRY_RUN else ""
        fire = replace(fire, reservation=reservation, prompt=prompt)
        fire = self._fires.step(fire, Trigger.RESERVE, f"reserved {reservation.tokens}")
        self._fires.step(fire, Trigger.START, fire.account.value)
        for number, run in self._runs.items():
            spare = max(0, plan.cap - run.prompt_tokens - run.question.longest_answer_tokens)
            question = replace(run.question, spare_tokens=spare)
            self._context.emit(StartAgent(fire.id, question, number, run.shown))

    def _usage(self, run: PlannedRun, outcome: Outcome) -> Usage:
        """What the agent counted, with estimates for what it could not."""
        usage = outcome.usage
        if outcome.uncounted_input:
            usage = replace(usage, input_tokens=usage.input_tokens + run.prompt_tokens, estimated=True)
        if outcome.uncounted_output:
            written = estimate_tokens(outcome.answer, self._context.rules.modes.prompt)
            usage = replace(usage, output_tokens=max(usage.output_tokens, written), estimated=True)
        return usage

    def _received(self, fire: Fire, run: int, outcome: Outcome, *, shown: bool) -> Fire:
        """The fire with this run's result. Only a reply that can be used goes to its task."""
        answer = outcome.answer.strip()
        problem = outcome.problem or (None if answer else Problem(Cause.EMPTY))
        if fire.forgotten or not has_answer(replace(fire, answer=answer, problem=problem)):
            return replace(
                fire, answer=without_marker(answer) if shown else "", problem=fire.problem or problem
            )
        assignment = self._assignment(fire)
        final = task_named(fire.task).receive(assignment, run, replace(outcome, answer=answer))
        if final is None:
            return assignment.result()
        return replace(assignment.result(), answer=final, problem=assignment.fire.problem or problem)

    def _conclude(self, fire: Fire) -> None:
        """Its last run has ended."""
        if fire.state is not FireState.RUNNING:  # it was retracted meanwhile
            self._fires.save(fire)
        elif not (fire.answer or fire.problem):
            self._fires.step(fire, Trigger.YIELD, "more to do")
        else:
            reason = fire.problem.cause.value if fire.problem else "answered"
            self._fires.step(fire, Trigger.POST if has_answer(fire) else Trigger.FAIL, reason)

    def _charge(self, fire: Fire, reserved: Reservation, usage: Usage) -> None:
        if usage.total:
            charge = Charge(self._context.now, fire.account, reserved.mode, fire.id, usage)
            self._budgets[fire.account].charge(charge)


def _reserve(runs: Mapping[int, PlannedRun], terms: Reservation) -> Reservation:
    return replace(
        terms,
        prompt_tokens=sum(run.prompt_tokens for run in runs.values()),
        answer_tokens=sum(run.answer_tokens for run in runs.values()),
    )


def _charged(fire: Fire, usage: Usage, still_reserved: Reservation | None) -> Fire:
    assert fire.reservation
    over_cap = fire.over_cap or usage.total > fire.reservation.fire_cap
    return replace(fire, reservation=still_reserved, tokens=fire.tokens + usage.total, over_cap=over_cap)
