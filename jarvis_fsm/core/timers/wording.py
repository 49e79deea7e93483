"""How cards speak of timers."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from jarvis_fsm.core.context import Context
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.length import length_text, minutes_text
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.states import TimerState
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.timer import Timer, TimerDetails

if TYPE_CHECKING:
    from jarvis_fsm.core.fires import Fires

TASK_NAME = TaskName("timer")
TITLE = Text("Timer", "タイマー")


def running(context: Context) -> list[Timer]:
    """The soonest first."""
    timers = (timer for timer in context.timers.values() if timer.state is TimerState.RUNNING)
    return sorted(timers, key=lambda timer: timer.due)


def subject_of(fires: "Fires", timer_id: int) -> str:
    """Empty if it has none, or if the talk that set it has been forgotten."""
    card = fires.get(timer_id)
    return read_as(TimerDetails, card.details).subject if card else ""


def sources(fires: "Fires", timers: Iterable[Timer]) -> tuple[Passage, ...]:
    """The requests whose words a card about these timers repeats. Forgetting one of them erases that card too."""
    cards = (fires.get(timer.id) for timer in timers if subject_of(fires, timer.id))
    return tuple(Passage(card.spoken_at, card.request, fire_id=card.id) for card in cards if card)


class Wording:
    def __init__(self, context: Context, fires: "Fires") -> None:
        self._context, self._fires = context, fires

    def moment(self, at: datetime) -> Text:
        """With its day, unless that is today."""
        settings = self._context.settings
        local = at.astimezone(settings.zone)
        days = (local.date() - settings.day_of(self._context.now)).days
        clock = f"{local.hour}:{local:%M}"
        if days == 0:
            return Text(clock, clock)
        if days == 1:
            return Text(f"{clock} tomorrow", f"明日の{clock}")
        return Text(f"{clock} on {local:%Y-%m-%d}", f"{local.month}月{local.day}日の{clock}")

    def name(self, timer: Timer, subject: str | None = None) -> Text:
        """Such as 「10分のタイマー」, or "reminder for 15:00 (the estimate)"."""
        if timer.length:
            length = length_text(timer.length)
            name = Text(f"timer for {length.en}", f"{length.ja}のタイマー")
        else:
            moment = self.moment(timer.due)
            name = Text(f"reminder for {moment.en}", f"{moment.ja}のリマインダー")
        words = as_text(subject_of(self._fires, timer.id) if subject is None else subject)
        return name + Text(f" “{words}”", f"「{words}」") if words else name

    def wait(self, timer: Timer) -> Text:
        wait = timer.due - self._context.now
        return minutes_text(wait) if wait > timedelta(hours=1) else length_text(wait)

    def left(self, timer: Timer) -> Text:
        if timer.due <= self._context.now:
            return Text("due now", "時間を過ぎています")
        wait = self.wait(timer)
        return Text(f"{wait.en} left", f"あと{wait.ja}")

    def listed(self, timers: Sequence[Timer]) -> Text:
        rows = ("\n- " + self.name(timer) + ": " + self.left(timer) for timer in timers)
        return sum(rows, Text("\n", "\n"))

    def is_late(self, timer: Timer) -> bool:
        return (self._context.now - timer.due).total_seconds() > self._context.rules.timers.late_seconds

    def ring(self, timer: Timer) -> Text:
        name = self.name(timer)
        text = Text(f"Time is up: your {name.en}.", f"{name.ja}の時間です。")
        if not self.is_late(timer):
            return text
        due, delay = self.moment(timer.due), minutes_text(self._context.now - timer.due)
        return text + Text(
            f" This is {delay.en} late: it was due at {due.en}, while I was stopped or asleep.",
            f"予定は{due.ja}でしたが、停止中かスリープ中だったため{delay.ja}遅れました。",
        )
