"""The queue of calls: one runs at a time, on tokens reserved first and settled after."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import StartAgent, StopAgent
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.machines.fire import Trigger, has_answer
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.prompt import build_prompt, estimate_tokens, least_tokens
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Usage
from jarvis_fsm.model.fire import Fire, Reservation
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.states import Account, BudgetState, FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text

_SEARCHED_FIRES = 50


class Answering:
    def __init__(
        self, context: Context, fires: Fires, mode: CurrentMode, budgets: Mapping[Account, Budget]
    ) -> None:
        self._context, self._fires, self._mode, self._budgets = context, fires, mode, budgets
        self._running_id: int | None = None
        self.serving = False

    @property
    def deadline(self) -> datetime | None:
        return min(map(self._too_old_at, self._fires.open(FireState.FILTERED)), default=None)

    def accept(self, fire: Fire) -> None:
        """Take a call that has passed the rules."""
        ahead = len(self._fires.open(FireState.FILTERED)) + (self._running_id is not None)
        fire = self._fires.step(fire, Trigger.PASS, fire.rule)
        if self._too_old_at(fire) <= self._context.now:
            self._end(fire, Trigger.MISS, Cause.TOO_OLD)
            return
        self._mode.note_call()
        if ahead > self._context.rules.wake.timing.queue:
            self._end(fire, Trigger.MISS, Cause.QUEUE_FULL)

    def answer_this(self, fire: Fire) -> None:
        if self._is_unanswered(fire.line_id, fire):
            self.accept(self._fires.again(fire))

    def answer_line(self, line: Line) -> None:
        if fire := line.fire_id and self._fires.get(line.fire_id):
            self.answer_this(fire)
        elif self._is_unanswered(line.id):
            self.accept(self._fires.for_line(line))

    def _is_unanswered(self, line_id: int | None, *known: Fire) -> bool:
        """Otherwise it refuses, so that a second click spends nothing."""
        tries = [
            *known,
            *(fire for fire in self._fires.latest(CALLED, _SEARCHED_FIRES) if fire.line_id == line_id),
        ]
        if any(fire.open or (fire.state is FireState.POSTED and not fire.problem) for fire in tries):
            self._context.refuse(
                Text("That is already answered, or about to be.", "すでに回答済みか、回答中です。")
            )
            return False
        return True

    def catch_up(self) -> None:
        for fire in self._fires.open():
            if fire.reservation and fire.id != self._running_id:
                # The last daemon died with this run unsettled. Nobody knows what it spent, so it keeps its reservation.
                usage = Usage(fire.reservation.prompt_tokens, fire.reservation.answer_tokens, estimated=True)
                self._settle(fire, fire.reservation, Outcome(usage=usage, problem=Problem(Cause.INTERRUPTED)))
            elif fire.state is FireState.FILTERED and self._too_old_at(fire) <= self._context.now:
                self._end(fire, Trigger.MISS, Cause.TOO_OLD)

    def start_next(self) -> None:
        while self.serving and self._running_id is None and (queued := self._fires.open(FireState.FILTERED)):
            self._start(replace(queued[0], account=self._context.account))

    def stop(self, fire_id: int | None = None) -> None:
        """Kill the run in flight, if it is this fire's."""
        if self._running_id is not None and fire_id in (None, self._running_id):
            self._context.emit(StopAgent(self._running_id))

    def finish(self, fire_id: int, outcome: Outcome) -> None:
        if fire_id == self._running_id and (fire := self._fires.get(fire_id)) and fire.reservation:
            self._running_id = None
            if outcome.problem and outcome.problem.cause is Cause.STOPPED and not self.serving:
                outcome = replace(outcome, problem=Problem(Cause.INTERRUPTED))
            self._settle(fire, fire.reservation, outcome)

    def _start(self, fire: Fire) -> None:
        context, budget = self._context, self._budgets[fire.account]
        rules = context.rules.modes
        fire_cap = rules.caps(self._mode.state).tokens_per_fire
        needed, left = least_tokens(context.settings, fire.request), budget.standing().left
        if needed > fire_cap:
            self._end(fire, Trigger.FAIL, Cause.TOO_LONG)
            return
        if budget.state is BudgetState.EXHAUSTED or needed > left:
            budget.exhaust(needed)
            self._end(fire, Trigger.BLOCK, Cause.NO_BUDGET)
            return
        talk = context.history.latest_lines(rules.prompt.talk_characters, before_id=fire.line_id)
        posted = self._fires.latest({FireState.POSTED}, rules.prompt.exchanges + _SEARCHED_FIRES)
        earlier = [other for other in posted if other.account is fire.account][: rules.prompt.exchanges]
        question, tokens = build_prompt(
            context.settings, context.now, fire, talk, earlier, min(fire_cap, left)
        )
        reservation = Reservation(tokens, question.longest_answer_tokens, self._mode.state, fire_cap)
        prompt = question.whole if fire.account is Account.DRY_RUN else ""
        fire = replace(fire, reservation=reservation, prompt=prompt)
        fire = self._fires.step(fire, Trigger.RESERVE, f"reserved {reservation.tokens}")
        self._fires.step(fire, Trigger.START, fire.account.value)
        self._running_id = fire.id
        context.emit(StartAgent(fire.id, question))

    def _settle(self, fire: Fire, reservation: Reservation, outcome: Outcome) -> None:
        usage = outcome.usage
        if outcome.uncounted_input:
            usage = replace(
                usage, input_tokens=usage.input_tokens + reservation.prompt_tokens, estimated=True
            )
        if outcome.uncounted_output:
            written = estimate_tokens(outcome.answer, self._context.rules.modes.prompt)
            usage = replace(usage, output_tokens=max(usage.output_tokens, written), estimated=True)
        problem = outcome.problem or (None if outcome.answer.strip() else Problem(Cause.EMPTY))
        fire = replace(
            fire,
            reservation=None,
            answer=outcome.answer.strip(),
            problem=problem,
            tokens=usage.total,
            over_cap=usage.total > reservation.fire_cap,
        )
        if fire.state is FireState.RUNNING:
            trigger = Trigger.POST if has_answer(fire) else Trigger.FAIL
            self._fires.step(fire, trigger, problem.cause.value if problem else "answered")
        else:
            self._fires.save(fire)
        if usage.total:
            self._budgets[fire.account].charge(
                Charge(self._context.now, fire.account, reservation.mode, fire.id, usage)
            )

    def _end(self, fire: Fire, trigger: Trigger, cause: Cause) -> None:
        self._fires.step(replace(fire, problem=Problem(cause)), trigger, cause.value)

    def _too_old_at(self, fire: Fire) -> datetime:
        return (
            fire.spoken_until + fire.lag + timedelta(seconds=self._context.rules.wake.timing.too_old_seconds)
        )
