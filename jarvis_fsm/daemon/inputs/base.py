"""What an input is, and what the daemon offers it."""

from collections.abc import Sequence
from typing import Any, Protocol

from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.model.status import InputStatus
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import Text


class Sink(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def paused(self) -> bool: ...

    @property
    def is_held_up(self) -> bool:
        """Whether events are waiting for the store. An input that can wait should."""

    def submit(self, event: Event, bookmark: Bookmark | None = None) -> Sequence[Effect]: ...

    def bookmark(self, path: str) -> Bookmark | None: ...

    @renamed_arguments(keeper="restarter")
    def keep(self, restarter: Restarter[Any]) -> None:
        """Run it, and tell it of every change of settings."""

    def report(self, status: InputStatus) -> None: ...

    def report_second(self, status: InputStatus | None) -> None: ...

    def alert(self, topic: str, text: Text | None) -> None:
        """Show a problem in the terminal and on the page, until it is cleared with None."""

    def show_level(self, level: float) -> None:
        """How loud the input is, from 0 to 1."""

    async def changed(self) -> None:
        """Wait for the next event."""

    async def answered(self) -> None:
        """Wait until no call is queued or running, and no event is held up."""


class Input(Protocol):
    """A source of talk. Its constructor raises `JarvisError` for whatever it can tell is wrong before it runs."""

    async def run(self, sink: Sink) -> None:
        """Return when the input has ended."""
