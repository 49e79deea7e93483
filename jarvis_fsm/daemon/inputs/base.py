"""What an input is, and what the daemon offers it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Protocol, runtime_checkable

from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event, Heard, Transcribing
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.model.status import InputStatus
from jarvis_fsm.model.talk import Bookmark, Utterance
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


@runtime_checkable
class Recalling(Protocol):
    """A sink that indexes the talk in the background, as the daemon's does."""

    async def prepare_for(self, utterance: Utterance) -> None:
        """If these words may be a call, wait until the earlier lines can be recalled by meaning."""


@runtime_checkable
class Attending(Protocol):
    """A sink that knows where meetings end and who has spoken in them, as the daemon's does."""

    def observe(self, observer: Callable[[Sequence[Effect]], None]) -> None:
        """Tell it the effects of every event from now on."""

    def labels_in_use(self, at: datetime) -> Collection[str]: ...


@runtime_checkable
class Pausing(Protocol):
    """A sink that remembers its latest pause, as the daemon's does."""

    def was_paused(self, at: datetime) -> bool: ...


@contextmanager
def reading_the_record(sink: Sink) -> Iterator[None]:
    """Meanwhile a wait for more speech is ended by the next utterance's time, however slowly that is read."""
    sink.submit(Transcribing(LONG_AGO))
    yield
    sink.submit(Transcribing(None))


async def hear_from_record(sink: Sink, utterance: Utterance, bookmark: Bookmark | None = None) -> None:
    """Submit words that nobody is waiting on, and wait for their answer, so that reading quickly cannot overflow the queue."""
    if isinstance(sink, Recalling):
        await sink.prepare_for(utterance)
    sink.submit(Heard(utterance), bookmark)
    await sink.answered()


@runtime_checkable
class Endless(Protocol):
    """An input of live talk that goes on until Jarvis is stopped, and so will come to need recall by meaning."""

    is_endless: bool


class Input(Protocol):
    """A source of talk. Its constructor raises `JarvisError` for whatever it can tell is wrong before it runs."""

    async def run(self, sink: Sink) -> None:
        """Return when the input has ended."""
