"""The timers, and the only way to change one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.machines import fire
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.machines.timer import TABLE, Reading, Trigger
from jarvis_fsm.core.timers.wording import TASK_NAME, TITLE, Wording, running, sources, subject_of
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.states import FireState, TimerState
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.timer import Timer

_WHY = Text("A timer's time has come.", "タイマーの時間になりました。")


class Timers:
    def __init__(
        self, context: Context, fires: Fires, saved: Sequence[Timer], give_notices: Callable[[], None]
    ) -> None:
        self._context, self._fires, self._give_notices = context, fires, give_notices
        self._machine = Machine(TABLE)
        self._held_until: dict[int, datetime] = {}
        context.timers = {timer.id: timer for timer in saved}

    @property
    def saved(self) -> tuple[Timer, ...]:
        return tuple(self._context.timers.values())

    @property
    def running(self) -> list[Timer]:
        return running(self._context)

    @property
    def deadline(self) -> datetime | None:
        return min((at for at in map(self._rings_at, self.running) if at > self._context.now), default=None)

    def subject(self, timer_id: int) -> str:
        return subject_of(self._fires, timer_id)

    def set(self, timer: Timer) -> None:
        """Ended timers are kept for an undo. They go by count, which no clock can upset."""
        context = self._context
        ended = [one for one in self.saved if one.state is not TimerState.RUNNING]
        for old in ended[: -context.rules.timers.most]:
            del context.timers[old.id]
        context.timers[timer.id] = timer
        context.log("timer_set", timer=timer.id, due=context.settings.stamp(timer.due))

    def cancel(self, ids: Sequence[int]) -> None:
        timers = {timer.id: timer for timer in self.running}
        for timer_id in ids:
            if timer_id not in timers:
                reason = Text(f"Timer {timer_id} is not running.", f"タイマー {timer_id} は動いていません。")
                self._context.refuse(reason, ErrorCode.NOT_FOUND)
                return
        for timer_id in dict.fromkeys(ids):
            self._step(timers[timer_id], Trigger.CANCEL)

    def catch_up(self) -> None:
        """A ring belongs to the real present, however long ago it was due, and waits until someone could notice it."""
        context = self._context
        for card in context.changed_fires():
            if timer := context.timers.get(card.id):
                self._step(timer, Trigger.RETRACT if card.state is FireState.RETRACTED else Trigger.UNDO)
        if context.attended and context.now == context.horizon:
            self._hold_the_doubtful()
            if due := [timer for timer in self.running if self._step(timer, Trigger.TICK)]:
                self._ring(due)

    def _hold_the_doubtful(self) -> None:
        """A timer that is days overdue suggests a wrong clock. It has only one ring, so it waits for that to be put right."""
        now, rules = self._context.now, self._context.rules.timers
        until = now + timedelta(minutes=rules.confirm_minutes)
        self._held_until = {
            timer.id: min(until, self._held_until.get(timer.id, until))
            for timer in self.running
            if (now - timer.due) / timedelta(days=1) > rules.doubtful_days
        }

    def _rings_at(self, timer: Timer) -> datetime:
        return self._held_until.get(timer.id, timer.due)

    def _ring(self, timers: Sequence[Timer]) -> None:
        """Those that are due together share a card, since a second one would cut the reading of the first short."""
        context, wording = self._context, Wording(self._context, self._fires)
        title, first = TITLE[timers[0].language], self._fires.get(min(timer.id for timer in timers))
        card = replace(
            self._fires.for_task(TASK_NAME, None),
            text=title,
            request=title,
            rule=TABLE.name,
            reason=_WHY,
            answer="\n\n".join(wording.ring(timer)[timer.language] for timer in timers),
            is_instant=True,
            line_id=first.line_id if first else None,  # so that it expires with that line
            passages=sources(self._fires, timers),
        )
        self._fires.step(card, fire.Trigger.ANNOUNCE, TABLE.name)
        for timer in timers:
            due = timer.due.astimezone(context.settings.zone)
            context.log("timer_rang", timer=timer.id, time=f"{due:%H:%M}", late=wording.is_late(timer))
            self._give_notices()

    def _step(self, timer: Timer, trigger: Trigger) -> bool:
        context = self._context
        reading = Reading(self._rings_at(timer), context.now)
        if dest := self._machine.next(timer.state, trigger, reading):
            context.log_transition(TABLE.name, timer.state, dest, trigger.value, id=timer.id)
            rang_at = context.now if dest is TimerState.RUNG else None
            context.timers[timer.id] = replace(timer, state=dest, rang_at=rang_at)
        return dest is not None
