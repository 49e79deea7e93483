"""A daemon in a background thread, for a command or a script that needs an agent while none is running."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.api.address import Address
from jarvis_fsm.daemon.daemon import Options, run_daemon
from jarvis_fsm.daemon.inputs.base import Sink
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import holding
from jarvis_fsm.system.threads import in_thread


class _Silence:
    """An input that hears nothing, and ends when it is told to."""

    def __init__(self) -> None:
        self.end = threading.Event()

    async def run(self, sink: Sink) -> None:
        await in_thread(self.end.wait)


@contextmanager
def temporary_daemon(home: Home, *, dry_run: bool = False) -> Iterator[Address]:
    """Serves the home as any daemon does, with no microphone. Raises `LockedError` if another process has the home.

    Leaving the block waits for every call that it has taken, from anyone. Ctrl-C stops it at once.
    """
    refuse_inside_agent()
    with holding(home, patience_seconds=0.1), ThreadPoolExecutor(1, "jarvis-daemon") as pool:
        install_defaults(home)
        loaded = load(home)
        loaded.keep_as_last_good(home)
        silence, stop, ready = _Silence(), threading.Event(), Future[Address]()
        options = Options(
            silence,
            0,
            dry_run,
            exit_at_end=True,
            live_settings=False,
            on_ready=ready.set_result,
            stop=stop,
            is_temporary=True,
            attended=False,
            ready_once_indexed=True,
        )
        try:
            running = pool.submit(run_daemon, home, loaded, options)
            either: Sequence[Future[Any]] = (ready, running)
            wait(either, return_when="FIRST_COMPLETED")
            if running.done():
                running.result()  # raises what kept it from starting
            try:
                yield ready.result()
            except Exception:  # a refusal to this caller must not cut short another's call
                silence.end.set()
                running.result()
                raise
            silence.end.set()
            running.result()
        finally:
            stop.set()
            silence.end.set()
