"""The daemon's life: start in order, run until told to stop, and leave nothing unsettled."""

import asyncio
import signal
import socket
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from loguru import logger

from jarvis_fsm.core.events import ChooseMode, InputEnded, SettingsChanged, Started, Stopping, Tick
from jarvis_fsm.daemon.address import Address
from jarvis_fsm.daemon.attention import AttentionCounter
from jarvis_fsm.daemon.backend import Backend
from jarvis_fsm.daemon.engine import Engine
from jarvis_fsm.daemon.hub import Hub, Observer
from jarvis_fsm.daemon.inputs.base import Input
from jarvis_fsm.daemon.live import LiveSettings
from jarvis_fsm.daemon.runs import missing_claude, outdated_claude
from jarvis_fsm.model.config import AgentConfig, Settings
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.web.server import listen, serving

# asyncio's clock stops while a laptop sleeps, so the wall clock is looked at this often.
_LONGEST_NAP_SECONDS = 1.0
_SLEEP_SECONDS = 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Options:
    input: Input
    port: int
    dry_run: bool = False
    mode: Mode | None = None
    exit_at_end: bool = False
    live_settings: bool = True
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
        self._live = LiveSettings(home, loaded, self._take_settings)
        self._hub = Hub(self._engine, self._live, self._address.url, self._spawn, options.observers)
        self._checked_agent: AgentConfig | None = None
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
        async with serving(
            Backend(self._hub, self._live, self._home.database), self._listener, self._address.token
        ):
            try:
                self._start()
                await self._stop.wait()
                self._home.address.unlink(missing_ok=True)
                if self._failure is None:
                    self._attention.report()
                    self._hub.submit(Stopping())
                    await self._hub.answered()
                    await self._hub.notifier.finish()
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
        logger.debug("Stopped")
        if self._failure:
            raise self._failure

    def _start(self) -> None:
        hub, options = self._hub, self._options
        self._choose_account()
        if options.mode:
            hub.submit(ChooseMode(options.mode))
        hub.keep(hub.runs.keeper)
        for work in (self._keep_time(), self._attention.run(), self._hear()):
            self._spawn(work)
        if options.live_settings:
            self._spawn(self._live.watch())
        self._address.announce(self._home)
        logger.debug("Started on port {}", self._address.port)
        options.on_ready(self._address)

    def _choose_account(self) -> None:
        hub, config = self._hub, self._hub.settings.config.agent
        missing = None if self._options.dry_run else missing_claude(config)
        hub.alert("agent", missing)
        hub.submit(Started(Account.DRY_RUN if self._options.dry_run or missing else Account.LIVE))
        if self._engine.orchestrator.account is Account.LIVE:
            hub.runs.keeper.renew()
            self._check_agent()

    def _take_settings(self, settings: Settings) -> None:
        """A dry run that was forced by a missing `claude` ends when the settings name an agent that is there."""
        if self._stop.is_set():
            return
        self._hub.submit(SettingsChanged(settings))
        if self._engine.orchestrator.account is Account.LIVE:
            self._check_agent()
        elif not self._options.dry_run:
            self._choose_account()

    def _check_agent(self) -> None:
        async def check(config: AgentConfig) -> None:
            self._hub.alert("agent", await outdated_claude(config))

        if (config := self._hub.settings.config.agent) != self._checked_agent:
            self._checked_agent = config
            self._spawn(check(config))

    async def _keep_time(self) -> None:
        offset = time.time() - time.monotonic()
        while True:
            previous, offset = offset, time.time() - time.monotonic()
            if offset - previous > _SLEEP_SECONDS:
                self._hub.runs.woke_from_sleep()
            if offset - previous < -_SLEEP_SECONDS:  # the clock was set back, perhaps into another day
                self._hub.submit(Tick())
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
