"""The home's lock. Only its holder changes state, and the system frees it however the holder ends.

It is on the home folder itself, which tidying up inside cannot remove. `run/lock` is locked too: it names the
holder, and it is all that an earlier release looks at.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
    home.root.mkdir(parents=True, exist_ok=True)
    give_up = time.monotonic() + patience_seconds
    with _opened(home.root) as folder:
        _wait_for(folder, home, give_up)
        with _lock_file(home, give_up):
            yield


@contextmanager
def holding_again(home: Home, patience_seconds: float = 0.1) -> Iterator[None]:
    """For the holder, once `run/lock` has been deleted, perhaps with the whole home."""
    with _lock_file(home, time.monotonic() + patience_seconds), _opened(home.root) as folder:
        _try(folder, fcntl.LOCK_EX)  # which fails if this is still the folder that was locked at first
        yield


def is_held(home: Home) -> bool:
    return _is_locked(home.root) or _is_locked(home.lock)


def has_lost_its_file(home: Home) -> bool:
    """Asked by the holder: whether `run/lock` is no longer the file that it locked."""
    return not _is_locked(home.lock) or _holder(home) not in ("", str(os.getpid()))


@contextmanager
def _lock_file(home: Home, give_up: float) -> Iterator[None]:
    home.lock.parent.mkdir(parents=True, exist_ok=True)
    with _opened(home.lock, os.O_RDWR | os.O_CREAT) as file:
        _wait_for(file, home, give_up)
        home.address.unlink(missing_ok=True)  # left by a daemon that was killed
        os.ftruncate(file, 0)
        with suppress(OSError):  # a full disk is no reason to let go
            os.write(file, f"{os.getpid()}\n".encode())
        yield


@contextmanager
def _opened(path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    descriptor = os.open(path, flags, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _wait_for(descriptor: int, home: Home, give_up: float) -> None:
    while not _try(descriptor, fcntl.LOCK_EX):
        if time.monotonic() >= give_up:
            raise LockedError(home, _holder(home) or "?")
        time.sleep(_POLL_SECONDS)


def _holder(home: Home) -> str:
    with suppress(FileNotFoundError):
        return home.lock.read_text().strip()
    return ""


def _is_locked(path: Path) -> bool:
    with suppress(FileNotFoundError), _opened(path) as descriptor:
        return not _try(descriptor, fcntl.LOCK_SH)
    return False


def _try(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
