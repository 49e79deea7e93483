"""Ranking by meaning inside the daemon: off the event loop, and only when a catalogue is too long to send whole."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from loguru import logger

from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.spotter.shortlist import is_long
from jarvis_fsm.spotter.sources import Tool
from jarvis_fsm.system.threads import in_thread

if TYPE_CHECKING:
    from jarvis_fsm.spotter.nearness import Nearness


class Ranker:
    def __init__(self) -> None:
        self.wants_model = False
        self._turn = asyncio.Lock()
        self._loaded: dict[Path, Nearness] = {}  # the model that is in use, by its file

    async def prepare(self, tools: Sequence[Tool], settings: Settings) -> None:
        """Encode a catalogue ahead of its first audit, since that takes seconds."""
        await self.nearness(tools, "", settings)

    async def nearness(self, tools: Sequence[Tool], text: str, settings: Settings) -> dict[str, float] | None:
        """None if the catalogue is short, or there is no model to be had now."""
        config = settings.config.meaning
        if not (config.enabled and is_long(tools, settings)):
            return None
        self.wants_model = True
        try:
            model = SentenceModel(config.model)
            async with self._turn:
                return (
                    await in_thread(partial(self._rank, model, tools, text)) if model.path.exists() else None
                )
        except JarvisError as error:  # recall tells the user of it
            logger.debug("Spotter ranks by words: {}", error)
            return None

    def _rank(self, model: SentenceModel, tools: Sequence[Tool], text: str) -> dict[str, float]:
        from jarvis_fsm.meaning.encoder import load  # slow to import
        from jarvis_fsm.spotter.nearness import Nearness

        if model.path not in self._loaded:
            self._loaded = {model.path: Nearness(load(model))}
        return self._loaded[model.path].of(tools, text)
