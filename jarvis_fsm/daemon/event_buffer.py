"""Events on their way into the engine. While the store cannot be written they wait here, so nothing unrecorded is paid for."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core.effects import Effect, Refuse
from jarvis_fsm.core.events import AgentFinished, Event, Forget, Pause, Tick
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import Text
from jarvis_fsm.store.database import WriteError

_MOST_HELD = 20_000  # about half a day of talk
_MEANWHILE = Text(
    " Until then no answer is started, and what is said or asked is held in memory.",
    "それまで回答は行わず、発話と操作はメモリに保留します。",
)


class EventBuffer:
    def __init__(self, engine: Engine, on_effects: Callable[[list[Effect]], None]) -> None:
        self._engine, self._on_effects = engine, on_effects
        self._held: deque[tuple[Event, Bookmark | None]] = deque()
        self.problem: Text | None = None
        self.is_holding = False  # the store is being rewritten, which will soon be over

    @property
    def is_held_up(self) -> bool:
        return self.is_holding or self.problem is not None

    @property
    def paused(self) -> bool:
        """Whether Jarvis is paused. A pause applies at once, even while its event is held."""
        held = (event.paused for event, _ in reversed(self._held) if isinstance(event, Pause))
        return next(held, self._engine.orchestrator.paused)

    def submit(self, event: Event, bookmark: Bookmark | None) -> list[Effect]:
        if not self.is_held_up:
            return self._attempt(partial(self._engine.apply, event, datetime.now(UTC), bookmark))
        vital = isinstance(event, AgentFinished | Pause | Forget)
        if vital or self.problem is None or (len(self._held) < _MOST_HELD and not isinstance(event, Tick)):
            self._held.append((event, bookmark))
        return [Refuse(self.problem, ErrorCode.CANNOT_WRITE)] if self.problem else []

    def retry(self) -> None:
        if self.is_holding:
            return
        if self.problem or self._engine.owes_files:
            self._attempt(partial(self._engine.finish, datetime.now(UTC)))
        while self._held and self.problem is None:
            self.submit(*self._held.popleft())

    def _attempt(self, step: Callable[[], list[Effect]]) -> list[Effect]:
        try:
            effects = step()
        except WriteError as error:
            self.problem = error.text + _MEANWHILE
            return [Refuse(self.problem, ErrorCode.CANNOT_WRITE)]
        self.problem = None
        self._on_effects(effects)
        return effects
