"""Pausing when nobody has spoken for long, because an open microphone keeps a Mac from sleeping."""

import asyncio
import time
from collections.abc import Callable

from jarvis_fsm.core.events import Pause
from jarvis_fsm.daemon.inputs.base import Sink
from jarvis_fsm.model.status import IDLE
from jarvis_fsm.model.text import Text

_LOOK_SECONDS = 1


class IdlePause:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._active_at = time.monotonic()

    def note_speech(self) -> None:
        self._active_at = time.monotonic()

    async def run(self, is_open: Callable[[], bool]) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self.look(is_open=is_open())

    def look(self, *, is_open: bool) -> None:
        """Only time in which the microphone is open counts."""
        minutes = self._sink.settings.config.microphone.pause_when_idle_minutes
        if not self._sink.paused:
            self._sink.alert(IDLE, None)
        if self._sink.paused or not is_open or minutes is None:
            self._active_at = time.monotonic()
        elif time.monotonic() - self._active_at >= 60 * minutes:
            self._sink.submit(Pause(paused=True, reason="idle"))
            self._sink.alert(IDLE, _paused(minutes))
            self._active_at = time.monotonic()


def _paused(minutes: float) -> Text:
    return Text(
        f"Jarvis paused after {minutes:g} minutes with no speech, so that the computer can sleep. Run `jarvis resume`.",
        f"{minutes:g}分間発話がなかったため、スリープできるよう一時停止しました。`jarvis resume` で再開します。",
    )
