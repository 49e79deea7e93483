"""Counting the time spent listening and the time spent deaf, for the weekly report."""

import asyncio
import time

from jarvis_fsm.core.events import TimeListened
from jarvis_fsm.daemon.hub import Hub

_SAMPLE_SECONDS = 1
_REPORT_SECONDS = 60
_LISTENING = ("listening", "reading")


class ListeningTimeCounter:
    """Time that the computer spends asleep counts as neither, because the monotonic clock stops then."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._since = time.monotonic()
        self._listened = self._deaf = 0.0

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SAMPLE_SECONDS)
            self._sample()
            if self._listened + self._deaf >= _REPORT_SECONDS:
                self.report()

    def report(self) -> None:
        self._sample()
        if self._listened or self._deaf:
            self._hub.submit(TimeListened(self._listened, self._deaf))
            self._listened = self._deaf = 0.0

    def _sample(self) -> None:
        seconds, self._since = time.monotonic() - self._since, time.monotonic()
        state = self._hub.input.state if self._hub.input else ""
        if self._hub.is_deaf:
            self._deaf += seconds
        elif state in _LISTENING and not self._hub.paused:
            self._listened += seconds
