"""Sending to the outlets beside the event loop, so that a slow one holds nothing up."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from jarvis_fsm.model.config import Config
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.notify.outlets import is_set_up, send
from jarvis_fsm.system.threads import in_thread

_FAREWELL_SECONDS = 5


class Notifier:
    def __init__(self, alert: Callable[[str, Text | None], None]) -> None:
        self._alert = alert
        self._sending: set[asyncio.Task[None]] = set()

    def send(self, text: Text, outlets: Iterable[str], config: Config) -> None:
        for outlet in outlets:
            if is_set_up(outlet, config.notify):
                task = asyncio.create_task(self._send(outlet, text[config.language], config))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)

    async def finish(self) -> None:
        """Give what is on its way a moment to arrive."""
        if self._sending:
            await asyncio.wait(self._sending, timeout=_FAREWELL_SECONDS)

    async def _send(self, outlet: str, text: str, config: Config) -> None:
        problem = None
        try:
            await in_thread(partial(send, outlet, text, config.notify))
        except JarvisError as error:
            problem = error.text
        self._alert(f"outlet {outlet}", problem)
