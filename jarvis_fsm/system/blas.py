"""Keeping numpy to one core while a small model runs, which leaves the others to Whisper."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy  # noqa: F401 - the controller finds only the libraries that are loaded
from threadpoolctl import ThreadpoolController


class _OneCore:
    """The limit holds for the whole process, so it is lifted when the last thread is done."""

    def __init__(self) -> None:
        self._libraries = ThreadpoolController()
        self._lock, self._users, self._limit = threading.Lock(), 0, ExitStack()

    @contextmanager
    def only(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit.enter_context(self._libraries.limit(limits=1, user_api="blas"))
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.close()


ONE_CORE = _OneCore()
