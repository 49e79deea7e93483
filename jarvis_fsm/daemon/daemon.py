"""The daemon's life: start in order, run until told to stop, and leave nothing unsettled."""

import asyncio
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from loguru import logger

from jarvis_fsm.agents.agent import Agent
from jarvis_fsm.agents.dry_run import DryRunAgent
from jarvis_fsm.agents.readiness import missing_claude, outdated_claude
from jarvis_fsm.api.address import Address
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core.events import ChooseMode, InputEnded, SettingsChanged, Started, Stopping, Tick
from jarvis_fsm.core.warming import warm_up
from jarvis_fsm.daemon import health
from jarvis_fsm.daemon.eraser import Eraser
from jarvis_fsm.daemon.home_keeper import HomeKeeper
from jarvis_fsm.daemon.hub import Hub, Observer
from jarvis_fsm.daemon.inputs.base import Endless, Input
from jarvis_fsm.daemon.jobs import Jobs
from jarvis_fsm.daemon.listening_time import ListeningTimeCounter
from jarvis_fsm.daemon.meaning_model import Downloads
from jarvis_fsm.daemon.reloading import SettingsReloader
from jarvis_fsm.daemon.responder import DaemonResponder
from jarvis_fsm.model.config import AgentConfig, Settings
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.text import Text
from jarvis_fsm.service.readiness import tell_systemd, watchdog_seconds
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.aside import has_lost_its_store, set_aside
from jarvis_fsm.store.database import DamagedError, FileConnection, check
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.upgrading import open_store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.port import listen
from jarvis_fsm.system.threads import in_thread
from jarvis_fsm.web.server import serving

# asyncio's clock stops while a laptop sleeps, so the wall clock is looked at this often.
_LONGEST_NAP_SECONDS = 1.0
_SLEEP_SECONDS = 10
_QUICK_CHECK_SECONDS = 0.05
_HEARING = ("listening", "reading")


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
    # For a daemon in a thread of another program, to which the signals and systemd's attention belong.
    stop: threading.Event | None = None
    # For a daemon that someone is waiting on. It downloads no meaning model, and leaves the index unfinished.
    is_temporary: bool = False
    # Whether `on_ready` waits for a meaning model that is on disk, and a small backlog.
    ready_once_indexed: bool = False
    attended: bool = True  # False for the length of one command, when nobody would notice a timer ring
    dry_run_agent: Callable[[Settings], Agent] = DryRunAgent


def run_daemon(home: Home, loaded: Loaded, options: Options) -> None:
    """Serves the home until the daemon is stopped. The caller holds the home's lock."""
    with listen(options.port) as listener:
        aside = _look_over_store(home)
        home.unfinished_run.parent.mkdir(parents=True, exist_ok=True)
        home.unfinished_run.touch()
        with closing(open_store(home)) as database:

            async def main() -> None:
                await _Daemon(home, loaded, options, database, listener).run(aside)

            asyncio.run(main())
        home.unfinished_run.unlink(missing_ok=True)


def _look_over_store(home: Home) -> Path | None:
    """Sets a damaged store aside, and returns the folder that it went to.

    A long history gets its whole check once the daemon is up, unless the last run crashed.
    """
    crashed = home.unfinished_run.exists()
    if crashed:
        logger.debug("The last run did not stop cleanly")
    try:
        check(home.database, float("inf") if crashed else _QUICK_CHECK_SECONDS)
    except DamagedError as error:
        logger.debug("{}", error)
    else:
        if not has_lost_its_store(home):
            return None
    return set_aside(home, datetime.now(UTC).astimezone())


def _set_aside_notice(folder: Path) -> Text:
    return Text(
        f"The store was damaged or missing, so Jarvis started afresh. What was left of it, and its exports, are in {folder}.",
        f"ストアが壊れていたか見つからなかったため、新しく始めました。残っていたものとエクスポートは {folder} にあります。",
    )


class _Daemon:
    def __init__(
        self, home: Home, loaded: Loaded, options: Options, database: FileConnection, listener: socket.socket
    ) -> None:
        self._home, self._options, self._listener = home, options, listener
        self._address = Address.create(home, listener.getsockname()[1])
        store = Store(database)
        self._engine = Engine(loaded.settings, store, datetime.now(UTC), home, scrubs=False)
        self._reloader = SettingsReloader(home, loaded, self._take_settings)
        self._jobs = Jobs(
            home, lambda: self._hub.settings, lambda: self._hub.publish_status(), options.dry_run
        )
        observers = (*options.observers, self._jobs.observe)
        downloads = None if options.is_temporary else Downloads(home, store, self._needs_meaning)
        self._hub: Hub = Hub(
            self._engine, self._reloader, self._address.url, self._spawn, observers, downloads
        )
        self._hub.job_cards = self._jobs.cards
        self._hub.runs.dry_run_agent = options.dry_run_agent
        self._eraser = Eraser(database, self._hub)
        self._keeper = HomeKeeper(
            home,
            self._hub,
            self._eraser,
            self._address,
            lambda: (database, *self._jobs.open_stores()),
            lambda: self._reloader.loaded.keep_as_last_good(home),
        )
        self._responder = DaemonResponder(self._hub, self._reloader, self._jobs, home, self._eraser)
        self._hub.imports = self._responder.uploads.view
        self._checked_agent: AgentConfig | None = None
        self._listening_time = ListeningTimeCounter(self._hub)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stop = asyncio.Event()
        self._failure: BaseException | None = None

    async def run(self, aside: Path | None) -> None:
        if self._options.stop is None:
            self._handle_signals()
        self._hub.alert("damaged", _set_aside_notice(aside) if aside else None)
        async with serving(self._responder, self._listener, self._address.token, self._responder.talk_shown):
            try:
                self._start()
                await self._stop.wait()
                self._tell_systemd("STOPPING=1")
                self._keeper.withdraw()
                if self._failure is None:
                    await self._settle()
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
                self._keeper.close()
        logger.debug("Stopped")
        if self._failure:
            raise self._failure

    def _begin_stopping(self) -> None:
        self._responder.is_stopping = True
        self._stop.set()

    async def _serve_until(self, stop: threading.Event) -> None:
        """The program that started this daemon shows its answers, so they count as seen and raise no notification."""
        with self._hub.feed.subscribe(visible=True):
            await in_thread(stop.wait)
        self._begin_stopping()

    def _tell_systemd(self, state: str) -> None:
        if self._options.stop is None:
            tell_systemd(state)

    def _handle_signals(self) -> None:
        """Stops on SIGINT and SIGTERM.

        SIGHUP from a terminal means that it has closed, unless under nohup. For a service it means "reload".
        """
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, self._begin_stopping)
        if not (sys.stderr.isatty() or sys.stdout.isatty()):
            loop.add_signal_handler(signal.SIGHUP, partial(self._reloader.reload, at_once=True))
        elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGHUP, self._begin_stopping)

    async def _settle(self) -> None:
        hub = self._hub
        await self._responder.uploads.close()
        async with self._eraser.kept_waiting():
            hub.retry_writes()
            self._listening_time.report()
            hub.submit(Stopping())
            while hub.runs.current and not hub.is_held_up:
                await hub.changed()
            self._keeper.look()
        await self._eraser.finish()
        await hub.speaker.finish(at_once=True)
        await hub.notifier.finish()

    def _start(self) -> None:
        hub, options = self._hub, self._options
        self._choose_account()
        if options.mode:
            hub.submit(ChooseMode(options.mode))
        hub.keep(hub.runs.restarter)
        watches = (
            health.watch_hearing(hub),
            health.watch_listening(hub),
            health.watch_disk(hub),
            health.watch_processes(hub),
        )
        checking = in_thread(partial(check, self._home.database))
        for work in (
            self._keep_time(),
            self._listening_time.run(),
            self._hear(),
            self._eraser.run(),
            self._keeper.run(),
            self._jobs.run(),
            hub.indexer.run(),
            checking,
            *watches,
        ):
            self._spawn(work)
        if options.stop:
            self._spawn(self._serve_until(options.stop))
        if options.live_settings:
            self._spawn(self._reloader.watch(lambda: self._engine.editable_files))
            self._spawn(in_thread(partial(warm_up, hub.settings.rules)))
        self._keeper.announce()
        logger.debug("Started on port {}", self._address.port)
        self._tell_systemd("READY=1")
        if options.ready_once_indexed:
            self._spawn(self._ready_once_indexed())
        else:
            options.on_ready(self._address)

    async def _ready_once_indexed(self) -> None:
        await self._hub.indexer.catch_up_briefly()
        self._options.on_ready(self._address)

    def _needs_meaning(self) -> bool:
        return self._hears_live_talk() or self._jobs.want_meaning()

    def _hears_live_talk(self) -> bool:
        """Whether the input is one that goes on, and works. Until then the network is Whisper's."""
        source = self._hub.input
        return isinstance(self._options.input, Endless) and source is not None and source.state in _HEARING

    def _choose_account(self) -> None:
        hub, config = self._hub, self._hub.settings.config.agent
        missing = None if self._options.dry_run else missing_claude(config)
        hub.alert("agent", missing)
        account = Account.DRY_RUN if self._options.dry_run or missing else Account.LIVE
        hub.submit(Started(account, self._options.attended))
        if self._engine.orchestrator.account is Account.LIVE:
            hub.runs.restarter.renew()
            self._check_agent()

    def _take_settings(self, settings: Settings) -> None:
        """Applies new settings. If they name an agent that is installed, a dry run forced by a missing `claude` ends."""
        if self._stop.is_set():
            return
        self._hub.submit(SettingsChanged(settings))
        self._spawn(in_thread(partial(warm_up, settings.rules)))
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
        """Sends `Tick` at each deadline, notices sleep, and feeds systemd's watchdog so that a stuck loop is restarted."""
        offset, fed_at, feeding = time.time() - time.monotonic(), 0.0, watchdog_seconds()
        longest_nap = min(feeding or _LONGEST_NAP_SECONDS, _LONGEST_NAP_SECONDS)
        while True:
            if feeding and time.monotonic() - fed_at >= feeding:
                fed_at = time.monotonic()
                self._tell_systemd("WATCHDOG=1")
            previous, offset = offset, time.time() - time.monotonic()
            if offset - previous > _SLEEP_SECONDS:
                self._hub.runs.woke_from_sleep()
            if offset - previous < -_SLEEP_SECONDS:  # the clock was set back, perhaps into another day
                self._hub.submit(Tick())
            seconds = (self._engine.orchestrator.next_deadline() - datetime.now(UTC)).total_seconds()
            if self._hub.is_held_up:
                seconds = longest_nap
            elif seconds <= 0:
                self._hub.submit(Tick())
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(seconds, 0.001), longest_nap)):
                    await self._hub.changed()

    async def _hear(self) -> None:
        await self._options.input.run(self._hub)
        self._hub.submit(InputEnded())
        self._hub.input_ended()
        if self._options.exit_at_end:
            await self._hub.answered()
            await self._hub.speaker.finish(at_once=False)
            if not self._options.is_temporary:
                await self._hub.indexer.catch_up()
            await self._hub.answered()  # a call may have come over HTTP meanwhile
            self._begin_stopping()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        """Forgets a finished task. If it failed the daemon stops, so that it is never half alive."""
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            while isinstance(failure, ExceptionGroup):
                failure = failure.exceptions[0]
            self._failure = self._failure or failure
            self._begin_stopping()
