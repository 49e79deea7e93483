"""The queue of calls. One fire runs at a time, and its task says what it asks."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.backlog import Backlog
from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.machines.fire import Trigger
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.running import Running
from jarvis_fsm.core.tasks import task_for, task_named
from jarvis_fsm.core.tasks.protocol import details_of
from jarvis_fsm.model.answer import Cause, Outcome, Problem
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.states import Account, FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text

_SEARCHED_FIRES = 50
_ALREADY_ANSWERED = Text("That is already answered, or about to be.", "すでに回答済みか、回答中です。")


class Answering:
    def __init__(
        self, context: Context, fires: Fires, mode: CurrentMode, budgets: Mapping[Account, Budget]
    ) -> None:
        self._context, self._fires, self._mode = context, fires, mode
        self._running = Running(context, fires, mode, budgets)
        self._budgets, self._backlog = budgets, Backlog(context, fires)
        self.serving = False  # whether a daemon is there to run agents

    @property
    def deadline(self) -> datetime | None:
        """When the first waiting call grows too old."""
        return min(
            (self._too_old_at(fire) for fire in self._queued_calls() if not fire.has_run), default=None
        )

    def accept(self, fire: Fire) -> None:
        """Queue a call that has passed the rules."""
        ahead = len(self._queued_calls()) + (self._running.fire_id is not None)
        task = task_named(name := self._task_of(fire))
        fire = self._fires.step(replace(fire, task=name, is_instant=task.is_instant), Trigger.PASS, fire.rule)
        if self._too_old_at(fire) <= self._context.now:
            self._miss(fire, Cause.TOO_OLD)
            return
        if self._context.is_live(fire.spoken_until):
            self._mode.note_call()
        if ahead > self._context.rules.wake.timing.queue and not (task.in_background or task.is_instant):
            self._miss(fire, Cause.QUEUE_FULL)

    def begin(self, task: TaskName, about: TimeSpan | None) -> None:
        """Start a task with no request, as a button or a command does."""
        if any(fire.task is task for fire in self._fires.open()):
            title = task_named(task).title
            self._context.refuse(Text(f"{title.en}: already under way.", f"すでに{title.ja}を作成中です。"))
        else:
            self.accept(self._fires.for_task(task, about))

    def answer_this(self, fire: Fire, task: TaskName | None = None) -> None:
        """Ask what `fire` asked once more, or hand its request to another `task`."""
        if task and task is not fire.task:
            if self._may_retry(attempts := self._attempts(fire.line_id, task)):
                again = replace(self._fires.again(fire), task=task, reported_miss=False, details={})
                self.accept(replace(again, retry_of=attempts[0].id if attempts else None))
        elif self._may_retry(attempts := [*self._attempts(fire.line_id, self._task_of(fire), fire), fire]):
            self.accept(replace(self._fires.again(fire), retry_of=attempts[0].id))

    def answer_blocked(self) -> None:
        """A person has lifted the budget. With no daemon to stay for the answers, the blocked calls are only offered."""
        if self._context.attended:
            self._backlog.gather(self._budgets[self._context.account].saved.exhausted_at)

    def accept_offer(self, fire: Fire) -> None:
        """Start what a card offered, as a new fire that takes that card's place."""
        task = task_named(fire.task)
        details = task.take_offer(details_of(task, fire)) if fire.state is FireState.POSTED else None
        if details is None:
            self._context.refuse(
                Text("That card offers nothing more.", "そのカードに続きの操作はありません。")
            )
        elif any(
            one.parent_id == fire.id and one.task is fire.task and one.is_answered for one in self._latest()
        ):
            self._context.refuse(_ALREADY_ANSWERED)
        else:
            self.accept(replace(self._fires.again(fire), passages=fire.passages, details=to_plain(details)))

    def cut_short(self, fire: Fire) -> None:
        """A person has asked for the work on this fire to stop. What it has spent is charged."""
        stopped = replace(fire, problem=Problem(Cause.STOPPED))
        if fire.state is FireState.FILTERED:
            self._fires.step(stopped, Trigger.FAIL, Cause.STOPPED.value)
        elif fire.state is FireState.RUNNING:
            self._fires.save(stopped)
            self._running.stop()
        else:
            self._context.refuse(
                Text(f"Fire {fire.id} is not under way.", f"発火 {fire.id} は実行中ではありません。")
            )

    def answer_line(self, line: Line) -> None:
        if fire := line.fire_id and self._fires.get(line.fire_id):
            self.answer_this(fire)
            return
        task = task_for(line.utterance.text, self._context.rules).name
        if self._may_retry(attempts := self._attempts(line.id, task)):
            self.accept(replace(self._fires.for_line(line), retry_of=attempts[0].id if attempts else None))

    def catch_up(self) -> None:
        self._running.settle_orphans()
        for fire in self._queued_calls():
            if not fire.has_run and self._too_old_at(fire) <= self._context.now:
                self._miss(fire, Cause.TOO_OLD)

    def do_next_instant(self) -> bool:
        """Whether there was one to do. It needs no daemon, and goes ahead of any run."""
        fire = next((fire for fire in self._fires.open(FireState.FILTERED) if fire.is_instant), None)
        if fire:
            self._running.start(fire)
        return fire is not None

    def start_next(self) -> None:
        while self.serving and self._running.fire_id is None:
            if queued := self._fires.open(FireState.FILTERED):
                self._running.start((self._queued_calls() or queued)[0])
            elif blocked := self._backlog.take_next(self._budgets[self._context.account]):
                self.accept(self._fires.again(blocked))
            else:
                return

    def stop(self, fire_id: int | None = None) -> None:
        """Kill the runs in flight, if they are this fire's."""
        if fire_id in (None, self._running.fire_id):
            self._running.stop()

    def finish(self, fire_id: int, outcome: Outcome, run: int | None = None) -> None:
        if outcome.problem and outcome.problem.cause is Cause.STOPPED and not self.serving:
            outcome = replace(outcome, problem=Problem(Cause.INTERRUPTED))
        self._running.finish(fire_id, run, outcome)

    def _queued_calls(self) -> list[Fire]:
        """Background tasks are left out: they never grow too old, take no place in the queue, and go last."""
        return [
            fire for fire in self._fires.open(FireState.FILTERED) if not task_named(fire.task).in_background
        ]

    def _task_of(self, fire: Fire) -> TaskName:
        """A fire begins as a plain answer, until its whole request is known."""
        if fire.task is TaskName.ANSWER:
            return task_for(fire.request or fire.text, self._context.rules).name
        return fire.task

    def _attempts(self, line_id: int | None, task: TaskName, first: Fire | None = None) -> list[Fire]:
        """What this task has made of the line, newest first. A button leaves no line, so there the retries of `first`."""
        if line_id:
            return [fire for fire in self._latest() if fire.line_id == line_id and fire.task is task]
        retries: dict[int, Fire] = {first.id: first} if first else {}
        for fire in reversed(self._latest()):
            if fire.retry_of in retries:
                retries[fire.id] = fire
        return [*reversed(retries.values())]

    def _may_retry(self, attempts: list[Fire]) -> bool:
        """Refuses if one of them has answered or is about to, so that a second click spends nothing."""
        if any(fire.is_answered for fire in attempts):
            self._context.refuse(_ALREADY_ANSWERED)
            return False
        return True

    def _latest(self) -> list[Fire]:
        return self._fires.latest(CALLED, _SEARCHED_FIRES)

    def _miss(self, fire: Fire, cause: Cause) -> None:
        self._fires.step(replace(fire, problem=Problem(cause)), Trigger.MISS, cause.value)

    def _too_old_at(self, fire: Fire) -> datetime:
        patience = timedelta(seconds=self._context.rules.wake.timing.too_old_seconds)
        return fire.spoken_until + fire.lag + patience
