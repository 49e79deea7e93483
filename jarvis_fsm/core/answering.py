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
from jarvis_fsm.core.recall.briefing import brief, look_up_question, wanted_span
from jarvis_fsm.core.recall.meeting import span_of, talk_in, with_parts
from jarvis_fsm.core.recall.notes import next_step
from jarvis_fsm.core.recall.prompt import estimate_tokens, least_tokens
from jarvis_fsm.hearing.request import read_request
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question, Usage
from jarvis_fsm.model.fire import Fire, Reservation, Task
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.memory import Part, TimeSpan
from jarvis_fsm.model.states import Account, BudgetState, FireState, Mode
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
        return min(map(self._too_old_at, self._queued_calls()), default=None)

    def _queued_calls(self) -> list[Fire]:
        return list(filter(_is_queued_call, self._fires.open()))

    def accept(self, fire: Fire) -> None:
        """Take a call that has passed the rules."""
        ahead = len(self._queued_calls()) + (self._running_id is not None)
        if fire.task is Task.ANSWER:
            fire = replace(fire, task=read_request(fire.request, self._context.rules).task)
        fire = self._fires.step(fire, Trigger.PASS, fire.rule)
        if self._too_old_at(fire) <= self._context.now:
            self._end(fire, Trigger.MISS, Cause.TOO_OLD)
            return
        self._mode.note_call()
        if ahead > self._context.rules.wake.timing.queue and fire.task is not Task.MINUTES:
            self._end(fire, Trigger.MISS, Cause.QUEUE_FULL)

    def answer_this(self, fire: Fire) -> None:
        if self._is_unanswered(fire.line_id, fire):
            self.accept(self._fires.again(fire))

    def look_up(self, fire: Fire) -> None:
        if self._is_unanswered(fire.line_id, task=Task.LOOK_UP):
            self.accept(
                replace(self._fires.again(fire), task=Task.LOOK_UP, covered=None, reported_miss=False)
            )

    def write_minutes(self, span: TimeSpan | None) -> None:
        if any(fire.task is Task.MINUTES for fire in self._fires.open()):
            self._context.refuse(Text("Minutes are being written already.", "すでに議事録を作成中です。"))
        else:
            self.accept(self._fires.for_minutes(span))

    def answer_line(self, line: Line) -> None:
        if fire := line.fire_id and self._fires.get(line.fire_id):
            self.answer_this(fire)
        elif self._is_unanswered(line.id):
            self.accept(self._fires.for_line(line))

    def _is_unanswered(self, line_id: int | None, *known: Fire, task: Task = Task.ANSWER) -> bool:
        """Otherwise it refuses, so that a second click spends nothing. A look-up is apart from the answer before it."""
        on_the_web = Task.LOOK_UP in (task, *(fire.task for fire in known))
        tries = [
            fire
            for fire in (*known, *self._fires.latest(CALLED, _SEARCHED_FIRES))
            if fire in known
            or (line_id and fire.line_id == line_id and (fire.task is Task.LOOK_UP) is on_the_web)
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
            elif _is_queued_call(fire) and self._too_old_at(fire) <= self._context.now:
                self._end(fire, Trigger.MISS, Cause.TOO_OLD)

    def start_next(self) -> None:
        while self.serving and self._running_id is None and (queued := self._fires.open(FireState.FILTERED)):
            self._start(replace((self._queued_calls() or queued)[0], account=self._context.account))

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
        if fire.task is Task.MINUTES:
            self._start_minutes(fire)
        elif fire.task is Task.LOOK_UP:
            self._start_look_up(fire)
        else:
            self._start_answer(fire)

    def _start_answer(self, fire: Fire) -> None:
        context, budget = self._context, self._budgets[fire.account]
        rules = context.rules.modes
        fire_cap = rules.caps(self._mode.state).tokens_per_fire
        needed, left = least_tokens(context.settings, fire.request), budget.standing().left
        if needed > fire_cap:
            self._end(fire, Trigger.FAIL, Cause.TOO_LONG)
        elif budget.state is BudgetState.EXHAUSTED or needed > left:
            budget.exhaust(needed)
            self._end(fire, Trigger.BLOCK, Cause.NO_BUDGET)
        else:
            posted = self._fires.latest({FireState.POSTED}, rules.prompt.exchanges + _SEARCHED_FIRES)
            earlier = [other for other in posted if other.account is fire.account][: rules.prompt.exchanges]
            fire, question, tokens = brief(context, fire, earlier, min(fire_cap, left))
            self._run(
                fire,
                question,
                Reservation(tokens, question.longest_answer_tokens, self._mode.state, fire_cap),
            )

    def _start_look_up(self, fire: Fire) -> None:
        """Its budget needs no person to lift it, since a person asks for each look-up."""
        budget, each = self._budgets[Account.LOOK_UP], self._context.rules.tasks.look_up.tokens_each
        if fire.account is Account.LIVE:
            fire = replace(fire, account=Account.LOOK_UP)
            budget.lift("asked")
            if self._context.settings.config.agent.backend != "claude":
                self._end(fire, Trigger.FAIL, Cause.NO_WEB)
                return
            if each > budget.standing().left:
                budget.exhaust(0)
                self._end(fire, Trigger.BLOCK, Cause.NO_ROOM_FOR_LOOK_UP)
                return
        question, tokens = look_up_question(self._context, fire)
        self._run(fire, question, Reservation(tokens, max(0, each - tokens), self._mode.state, each))

    def _start_minutes(self, fire: Fire) -> None:
        context, fire_cap = self._context, self._context.rules.modes.meeting.tokens_per_fire
        span = fire.covered or wanted_span(context, fire, read_request(fire.request, context.rules))
        lines = [line for line in talk_in(context, span) if line.id != fire.line_id] if span else []
        if not lines:
            self._end(fire, Trigger.FAIL, Cause.NO_TALK)
            return
        fire, pieces = replace(fire, covered=span_of(lines)), with_parts(context, lines, fire.account)
        left = self._budgets[fire.account].standing(Mode.MEETING).left
        if len(pieces) == 1 and isinstance(whole := pieces[0], Part):
            self._fires.step(replace(fire, answer=whole.text), Trigger.REUSE, "already written")
        elif (step := next_step(context.settings, pieces, fire.account, fire_cap)) is None:
            self._end(fire, Trigger.FAIL, Cause.TOO_LONG)
        elif step.tokens_left > left:
            self._end(fire, Trigger.BLOCK, Cause.NO_ROOM_FOR_MINUTES, f"{step.tokens_left:,} > {left:,}")
        else:
            reservation = Reservation(
                step.prompt_tokens, step.question.longest_answer_tokens, Mode.MEETING, fire_cap
            )
            self._run(replace(fire, part=step.part, parts_left=step.steps_left), step.question, reservation)

    def _run(self, fire: Fire, question: Question, reservation: Reservation) -> None:
        prompt = question.whole if fire.account is Account.DRY_RUN else ""
        fire = replace(fire, reservation=reservation, prompt=prompt)
        fire = self._fires.step(fire, Trigger.RESERVE, f"reserved {reservation.tokens}")
        self._fires.step(fire, Trigger.START, fire.account.value)
        self._running_id = fire.id
        self._context.emit(StartAgent(fire.id, question))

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
            sources=outcome.sources,
            tokens=fire.tokens + usage.total,
            over_cap=fire.over_cap or usage.total > reservation.fire_cap,
        )
        part, fire = fire.part if has_answer(fire) and not fire.forgotten else None, replace(fire, part=None)
        if part:
            self._context.emit(replace(part, text=fire.answer))
        if fire.state is FireState.RUNNING and part and fire.parts_left > 1:
            self._fires.step(replace(fire, answer="", problem=None), Trigger.YIELD, "part written")
        elif fire.state is FireState.RUNNING:
            trigger = Trigger.POST if has_answer(fire) else Trigger.FAIL
            self._fires.step(fire, trigger, problem.cause.value if problem else "answered")
        else:
            self._fires.save(fire)
        if usage.total:
            self._budgets[fire.account].charge(
                Charge(self._context.now, fire.account, reservation.mode, fire.id, usage)
            )

    def _end(self, fire: Fire, trigger: Trigger, cause: Cause, detail: str = "") -> None:
        self._fires.step(replace(fire, problem=Problem(cause, detail)), trigger, cause.value)

    def _too_old_at(self, fire: Fire) -> datetime:
        return (
            fire.spoken_until + fire.lag + timedelta(seconds=self._context.rules.wake.timing.too_old_seconds)
        )


def _is_queued_call(fire: Fire) -> bool:
    """Minutes wait apart: they never grow too old, take no place in the queue, and go last."""
    return fire.state is FireState.FILTERED and fire.task is not Task.MINUTES
