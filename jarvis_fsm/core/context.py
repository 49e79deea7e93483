"""What the orchestrator's parts share while one event is handled."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

from jarvis_fsm import hearing
from jarvis_fsm.core.effects import LOG_VERSION, Effect, Log, Refuse, Transitioned
from jarvis_fsm.core.history import History
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.timer import Timer

if TYPE_CHECKING:
    from jarvis_fsm.core.events import Event


@dataclass
class Context:
    settings: Settings
    history: History
    now: datetime
    horizon: datetime  # the real present; `now` lags it while missed deadlines are caught up
    account: Account
    effects: list[Effect] = field(default_factory=list)
    news: list[dict[str, object]] = field(
        default_factory=list
    )  # log records that the notices have yet to see
    _judge: "hearing.Judge | None" = None
    follow_ups: list["Event"] = field(default_factory=list)  # asked for by tasks, and still to be handled
    timers: dict[int, Timer] = field(default_factory=dict)  # by id; only `Timers` changes them
    attended: bool = False  # whether a daemon is there to stay, so that a ring would be noticed

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def judge(self) -> "hearing.Judge":
        """Compiled when first needed, which a command that only reads the state never does."""
        if self._judge is None or self._judge.rules is not self.rules:
            self._judge = hearing.Judge(self.rules)
        return self._judge

    def changed_fires(self) -> list[Fire]:
        """Each fire that this event has changed, as it now is."""
        return list({effect.id: effect for effect in self.effects if isinstance(effect, Fire)}.values())

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def is_live(self, spoken_at: datetime) -> bool:
        """Whether words said then belong to the present. Older ones are from the record, and change nothing."""
        return (self.now - spoken_at).total_seconds() <= self.rules.wake.timing.too_old_seconds

    def refuse(self, reason: Text, code: ErrorCode = ErrorCode.WRONG_STATE) -> None:
        self.emit(Refuse(reason, code))

    def log(self, event: str, **fields: object) -> None:
        record = {"v": LOG_VERSION, "ts": self.settings.stamp(self.now), "event": event, **fields}
        self.news.append(record)
        self.emit(Log(record))

    def log_transition(
        self, machine: str, source: StrEnum, dest: StrEnum, reason: str, **fields: object
    ) -> None:
        self.emit(Transitioned(machine, source, dest, reason))
        self.log(
            "transition", machine=machine, **{"from": source.value}, to=dest.value, reason=reason, **fields
        )
