"""Restarting a process, such as Whisper or the waiting agent, when a setting that it depends on changes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Generic, Literal, TypeVar

from jarvis_fsm.core.machines.process import TABLE, ProcessState, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.needs import Need, changed_keys

R = TypeVar("R")
When = Literal["soon", "after_use", "starting", "failed"]

MERGE_SECONDS = 1.5


class Restarter(Generic[R]):
    """Holds one process, and replaces it when needed. The old process stays if the new one fails to start.

    `start` gives None for settings under which nothing runs, and raises `JarvisError` when it fails.
    """

    def __init__(
        self,
        need: Need,
        start: Callable[[Settings], AbstractAsyncContextManager[R | None]],
        settings: Settings,
    ) -> None:
        self.need, self._start = need, start
        self.state = TABLE.initial
        self.problem: Text | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._machine = Machine(TABLE)
        self.current: R | None = None
        self._ending = AsyncExitStack()
        self._applied = self._tried = self._wanted = settings
        self._spent = False
        self._due = 0.0
        self._woken = asyncio.Event()
        self._in_use = asyncio.Lock()

    @property
    def pending(self) -> tuple[list[str], When]:
        """The settings that have yet to take effect, and why."""
        keys = changed_keys(self.need, self._applied, self._wanted)
        if self.state is ProcessState.STARTING:
            return keys, "starting"
        if not self._needs_restart:
            return keys, "failed"
        return keys, "after_use" if self._in_use.locked() else "soon"

    @property
    def _needs_restart(self) -> bool:
        return self._spent or bool(changed_keys(self.need, self._tried, self._wanted))

    def want(self, settings: Settings, *, at_once: bool = False) -> None:
        """Take new settings. `at_once` skips the wait for further changes, and tries again a start that has failed."""
        if at_once:
            self._due, self._tried = 0, self._tried if self.state is ProcessState.STARTING else self._applied
        elif changed_keys(self.need, self._wanted, settings):
            self._due = asyncio.get_running_loop().time() + MERGE_SECONDS
        self._wanted = settings
        if not changed_keys(self.need, self._applied, settings) and self.state is not ProcessState.STARTING:
            self._tried, self.problem = settings, None
        self._woken.set()

    def renew(self) -> None:
        """Replace it even if no setting has changed."""
        self._spent = True
        self._woken.set()

    @asynccontextmanager
    async def use(self) -> AsyncIterator[R | None]:
        async with self._in_use:
            self._step(Trigger.USE)
            try:
                yield self.current
            finally:
                self._step(Trigger.RELEASE)

    async def start(self) -> None:
        """Start it with the latest settings. Raises `JarvisError`."""
        async with self._in_use:
            settings = self._tried = self._wanted
            self._spent = False
            self._step(Trigger.START)
        try:
            async with AsyncExitStack() as starting:
                started = await starting.enter_async_context(self._start(settings))
                async with self._in_use:
                    self.current, self._applied, self.problem = started, settings, None
                    old, self._ending = self._ending, starting.pop_all()
                await old.aclose()
        finally:
            self._step(Trigger.SETTLE)

    async def run(self) -> None:
        """Restart it whenever that is needed, and end it when cancelled."""
        try:
            while True:
                await self._until_restart_is_due()
                try:
                    await self.start()
                except JarvisError as error:
                    self.problem = error.text
                    self.on_change()
        finally:
            await self._ending.aclose()

    async def _until_restart_is_due(self) -> None:
        while not (self._needs_restart and self._due <= asyncio.get_running_loop().time()):
            self._woken.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._due if self._needs_restart else None):
                    await self._woken.wait()

    def _step(self, trigger: Trigger) -> None:
        if state := self._machine.next(self.state, trigger, self.current is not None):
            self.state = state
            self.on_change()
