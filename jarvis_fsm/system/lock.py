"""The home's lock. Only its holder changes state, and the system frees it however the holder ends."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home

_POLL_SECONDS = 0.05


class LockedError(JarvisError):
    def __init__(self, home: Home, holder: str) -> None:
        super().__init__(
            Text(
                f"Jarvis is already running in {home.root} (pid {holder}). Stop it, or set JARVIS_HOME to another folder.",
                f"{home.root} ではすでに Jarvis が動いています（pid {holder}）。止めるか、JARVIS_HOME を変えてください。",
            ),
            ErrorCode.ALREADY_RUNNING,
        )


@contextmanager
def holding(home: Home, patience_seconds: float = 2) -> Iterator[None]:
    """The wait is for a short command that happens to hold it."""
    home.lock.parent.mkdir(parents=True, exist_ok=True)
    give_up = time.monotonic() + patience_seconds
    with home.lock.open("a+") as file:
        while not _try(file.fileno(), fcntl.LOCK_EX):
            if time.monotonic() >= give_up:
                raise LockedError(home, home.lock.read_text().strip() or "?")
            time.sleep(_POLL_SECONDS)
        home.address.unlink(missing_ok=True)  # left by a daemon that was killed
        file.truncate(0)
        print(os.getpid(), file=file, flush=True)
        yield


def is_held(home: Home) -> bool:
    try:
        with home.lock.open() as file:
            return not _try(file.fileno(), fcntl.LOCK_SH)
    except FileNotFoundError:
        return False


def _try(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
