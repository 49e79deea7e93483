"""`speech.model: auto` at a microphone: listen with the model at hand, and change over when a better one is ready."""

import asyncio
import math
import time
from functools import partial

from loguru import logger

from jarvis_fsm.daemon.inputs.base import Sink
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.config import Settings, SpeechConfig
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.speech.choice import AUTO
from jarvis_fsm.speech.chooser import Chooser
from jarvis_fsm.speech.models import Model
from jarvis_fsm.speech.whisper import Whisper
from jarvis_fsm.system.threads import in_thread

_LOOK_SECONDS = 60
_QUIET_SECONDS = 30  # a timing would slow a call, so it waits for this much silence


class ModelKeeper:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._chooser = Chooser(is_quiet=lambda: time.monotonic() - self._last_speech > _QUIET_SECONDS)
        self._last_speech = -math.inf
        self._whisper: Restarter[Whisper] | None = None

    @property
    def in_use(self) -> str:
        whisper = self._whisper and self._whisper.current
        return (whisper.config if whisper else self._sink.settings.config.speech).model

    def note_speech(self) -> None:
        self._last_speech = time.monotonic()

    def watch(self, whisper: Restarter[Whisper]) -> None:
        self._whisper = whisper

    async def to_start_with(self, settings: Settings) -> SpeechConfig:
        return await in_thread(partial(self._chooser.for_listening, settings, at_once=True))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await self.improve()

    async def improve(self) -> None:
        """Fetch and time what is due. The old worker hears the room until the new one has loaded."""
        settings = self._sink.settings
        if self._whisper is None or settings.config.speech.model != AUTO:
            return
        try:
            best = await in_thread(partial(self._chooser.for_listening, settings))
        except JarvisError as error:  # the worker at hand carries on
            logger.debug("{}", error)
        else:
            if self._whisper.current and Model(best).path != Model(self._whisper.current.config).path:
                self._whisper.renew()
