"""The current mode and its deadline."""

from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.machines.mode import TABLE, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.model.ledger import SavedState
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.rules import TimedCaps
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.verdict import Kind

_SEARCHED_LINES = 50
_CHOOSE = {
    Mode.STANDBY: Trigger.CHOOSE_STANDBY,
    Mode.MEETING: Trigger.CHOOSE_MEETING,
    Mode.LEARNING: Trigger.CHOOSE_LEARNING,
}


class CurrentMode:
    def __init__(self, context: Context, saved: SavedState) -> None:
        self._context = context
        self._machine = Machine(TABLE)
        self.state = saved.mode
        self.expires_at: datetime | None = saved.mode_expires_at

    def choose(self, mode: Mode, reason: str) -> None:
        self._step(Trigger.EXTEND if mode is self.state else _CHOOSE[mode], reason)

    def note_call(self) -> None:
        window = timedelta(minutes=self._context.rules.modes.call_extends_in_last_minutes)
        if self.expires_at and self.expires_at - self._context.now <= window:
            self._step(Trigger.EXTEND, "call")

    def catch_up(self) -> None:
        if self.expires_at and self.expires_at <= self._context.now:
            self._step(Trigger.EXPIRE, "expired")

    def _had_talk(self) -> bool:
        since = self._context.now - timedelta(hours=self._context.rules.modes.meeting.hours)
        lines = self._context.history.lines_before(self._context.now, _SEARCHED_LINES, track=ROOM)
        return any(line.verdict is Kind.IGNORE and line.utterance.end >= since for line in lines)

    def _step(self, trigger: Trigger, reason: str) -> None:
        if dest := self._machine.next(self.state, trigger, None):
            self._context.log_transition(TABLE.name, self.state, dest, reason)
            if self.state is Mode.MEETING is not dest and self._had_talk():
                self._context.log("meeting_ended")
            caps = self._context.rules.modes.caps(dest)
            self.state = dest
            self.expires_at = (
                self._context.now + timedelta(hours=caps.hours) if isinstance(caps, TimedCaps) else None
            )
