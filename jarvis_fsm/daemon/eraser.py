"""Taking erased talk out of the exports and the store's files in a thread, since with a long history that takes seconds.

Nothing else can write meanwhile. So events wait in their buffer and actions wait here, while the inputs, the page
and the queries carry on.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress

from jarvis_fsm.core.effects import Effect, Erase, ForgetNotes
from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.model.status import REMNANTS
from jarvis_fsm.store.database import FileConnection, WriteError, open_for_writing
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.threads import in_thread

_LOOK_SECONDS = 1
_REST = 20  # after a failure it rests this many times as long as it held the events up
# How long to wait for a reader: at first as long as one of Jarvis's own may take, and then hardly at all.
_FIRST_WAIT_MILLISECONDS, _LATER_WAIT_MILLISECONDS = 500, 10


class Eraser:
    def __init__(self, database: FileConnection, hub: Hub) -> None:
        self._database, self._hub = database, hub
        self._turn = asyncio.Condition()
        self._woken = asyncio.Event()
        self._actions = 0  # that are under way
        self._problem: WriteError | None = None
        self._rest_seconds = 0.0
        self.is_working = False
        hub.observe(self._wake)

    async def run(self) -> None:
        while True:
            self._woken.clear()
            await self.finish()
            with suppress(TimeoutError):
                async with asyncio.timeout(max(_LOOK_SECONDS, self._rest_seconds if self._problem else 0)):
                    await self._woken.wait()

    @asynccontextmanager
    async def kept_waiting(self) -> AsyncIterator[None]:
        """For an action, which needs the effects of its events at once."""
        async with self._turn:
            self._actions += 1
        try:
            yield
        finally:
            self._actions -= 1
            async with self._turn:
                self._turn.notify_all()

    async def finish(self) -> WriteError | None:
        """Returns once no file holds erased talk, or with the reason why one still does."""
        async with self._turn:
            await self._turn.wait_for(lambda: not (self._actions and self._has_work()))
            if self._has_work():
                began = time.monotonic()
                with self._hub.holding_events(), self._working():
                    self._problem = await in_thread(self._scrub)
                self._rest_seconds = (time.monotonic() - began) * _REST
                self._hub.alert(REMNANTS, self._problem.text if self._problem else None)
            return self._problem

    def _wake(self, effects: Sequence[Effect]) -> None:
        if any(isinstance(effect, Erase | ForgetNotes) for effect in effects):
            self._woken.set()

    def _has_work(self) -> bool:
        return self._database.is_in_place and Store(self._database).has_erasing_to_finish()

    @contextmanager
    def _working(self) -> Iterator[None]:
        """A write that is no event, such as a line's vector, fails at once and is tried again later."""
        (usual,) = self._database.execute("PRAGMA busy_timeout").fetchone()
        self._database.execute("PRAGMA busy_timeout = 0")
        self.is_working = True
        try:
            yield
        finally:
            self.is_working = False
            self._database.execute(f"PRAGMA busy_timeout = {usual}")

    def _scrub(self) -> WriteError | None:
        path = self._database.path
        wait = _LATER_WAIT_MILLISECONDS if self._problem else _FIRST_WAIT_MILLISECONDS
        try:
            with closing(open_for_writing(path)) as own:
                own.execute(f"PRAGMA busy_timeout = {wait}")
                Exports(path.parent, Store(own), self._hub.settings).scrub()
        except WriteError as error:
            return error
        except OSError as error:
            return WriteError(str(error))
        return None
