"""The daemon's life: start in order, run until told to stop, and leave nothing unsettled."""

import asyncio
import signal
import socket
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from loguru import logger

from jarvis_fsm.core.events import ChooseMode, InputEnded, Started, Stopping, Tick
from jarvis_fsm.daemon.address import Address
from jarvis_fsm.daemon.attention import AttentionCounter
from jarvis_fsm.daemon.engine import Engine
from jarvis_fsm.daemon.hub import Hub, Observer
from jarvis_fsm.daemon.inputs.base import Input
from jarvis_fsm.daemon.runs import missing_claude, outdated_claude
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.web.server import listen, serving

# asyncio's clock stops while a laptop sleeps, so the wall clock is looked at this often.
_LONGEST_NAP_SECONDS = 1.0
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Options:
    input: Input
    port: int
    dry_run: bool = False
    mode: Mode | None = None
    exit_at_end: bool = False
    on_ready: Callable[[Address], None] = lambda address: None
    observers: Sequence[Observer] = ()


def run_daemon(home: Home, loaded: Loaded, options: Options) -> None:
    """The caller holds the home's lock."""
    with listen(options.port) as listener, closing(Store(open_for_writing(home.database))) as store:

        async def main() -> None:
            await _Daemon(home, loaded, options, store, listener).run()

        asyncio.run(main())


class _Daemon:
    def __init__(
        self, home: Home, loaded: Loaded, options: Options, store: Store, listener: socket.socket
    ) -> None:
        self._home, self._options, self._listener = home, options, listener
        self._address = Address.create(home, listener.getsockname()[1])
        self._engine = Engine(loaded.settings, store, datetime.now(UTC), home)
        self._hub = Hub(self._engine, self._address.url, self._spawn, options.observers)
        self._hub.file_errors = loaded.errors
        self._attention = AttentionCounter(self._hub)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stop = asyncio.Event()
        self._failure: BaseException | None = None

    async def run(self) -> None:
        for number in _STOP_SIGNALS:
            if (
                signal.getsignal(number) is not signal.SIG_IGN or number is signal.SIGINT
            ):  # nohup is respected
                asyncio.get_running_loop().add_signal_handler(number, self._stop.set)
        async with serving(self._hub, self._listener, self._address.token):
            try:
                self._start()
                await self._stop.wait()
                self._home.address.unlink(missing_ok=True)
                if self._failure is None:
                    self._attention.report()
                    self._hub.submit(Stopping())
                    await self._hub.answered()
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
        logger.debug("Stopped")
        if self._failure:
            raise self._failure

    def _start(self) -> None:
        hub, options = self._hub, self._options
        missing = None if options.dry_run else missing_claude(hub.settings.config.agent)
        hub.alert("agent", missing)
        hub.submit(Started(Account.DRY_RUN if options.dry_run or missing else Account.LIVE))
        if options.mode:
            hub.submit(ChooseMode(options.mode))
        self._spawn(self._keep_time())
        self._spawn(self._attention.run())
        self._spawn(self._hear())
        if self._engine.orchestrator.account is Account.LIVE:
            self._spawn(self._check_agent())
        self._address.announce(self._home)
        logger.debug("Started on port {}", self._address.port)
        options.on_ready(self._address)

    async def _keep_time(self) -> None:
        while True:
            seconds = (self._engine.orchestrator.next_deadline() - datetime.now(UTC)).total_seconds()
            if seconds <= 0:
                self._hub.submit(Tick())
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(seconds, 0.001), _LONGEST_NAP_SECONDS)):
                    await self._hub.changed()

    async def _hear(self) -> None:
        await self._options.input.run(self._hub)
        self._hub.submit(InputEnded())
        self._hub.input_ended()
        if self._options.exit_at_end:
            await self._hub.answered()
            self._stop.set()

    async def _check_agent(self) -> None:
        self._hub.alert("agent", await outdated_claude(self._hub.settings.config.agent))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        """Any task's failure stops the daemon, so that it is never half alive."""
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            while isinstance(failure, ExceptionGroup):
                failure = failure.exceptions[0]
            self._failure = self._failure or failure
            self._stop.set()
