"""Indexing the talk by meaning, in the background. Until the model is ready, recall goes by words."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from loguru import logger

from jarvis_fsm.daemon.meaning_model import Downloads, fetch_in_child, load_encoder
from jarvis_fsm.meaning import status
from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.model.config import MeaningConfig, Settings
from jarvis_fsm.model.status import RecallStatus
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.database import WriteError
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.language import local
from jarvis_fsm.system.threads import in_thread

if TYPE_CHECKING:
    from jarvis_fsm.meaning.encoder import Encoder
    from jarvis_fsm.meaning.index import MeaningIndex

_LOOK_SECONDS = 5  # for a model that `jarvis models fetch` has put on disk meanwhile
# Between the batches of a backlog it rests this many times as long as it worked. Whisper wants every core.
_REST, _REST_BESIDE_WHISPER = 1, 9


class Indexer:
    """Sets `store.meanings` while it has a model. Only encoding leaves the event loop, so no write can race another.

    With no `downloads`, it uses only a model that is on disk.
    """

    def __init__(
        self,
        store: Store,
        downloads: Downloads | None,
        settings: Callable[[], Settings],
        is_whisper_busy: Callable[[], bool],
        on_change: Callable[[], None],
    ) -> None:
        self._store, self._downloads, self._settings = store, downloads, settings
        self._is_whisper_busy, self._on_change = is_whisper_busy, on_change
        self._config = settings().config.meaning
        self.status = status.LOADING if self._config.enabled else status.OFF
        self._reconfigured = asyncio.Event()
        self._woken = asyncio.Event()  # there may be something new to do
        self._hurried = asyncio.Event()  # someone waits for `_idle`
        self._idle = asyncio.Event()  # it has done all that it can
        self._usable = asyncio.Event()  # the same, but for a backlog of lines

    async def run(self) -> None:
        while True:
            self._config = self._settings().config.meaning
            self._reconfigured.clear()
            async with asyncio.TaskGroup() as tasks:
                work = tasks.create_task(self._work(self._config))
                await self._reconfigured.wait()
                work.cancel()
            self._store.meanings = self._store.on_erase = None

    def wake(self) -> None:
        """Call it after each event, which may have brought a line or new settings."""
        if self._settings().config.meaning != self._config:
            self._reconfigured.set()
        self._idle.clear()
        self._woken.set()

    @property
    def has_work(self) -> bool:
        """Whether `catch_up` could bring anything."""
        return self._settings().config.meaning.enabled and not self._idle.is_set()

    async def catch_up(self) -> None:
        """Wait until every line is indexed, or until it is clear that there will be no model for now."""
        if self.has_work:
            self._hurried.set()
            await self._idle.wait()

    async def catch_up_briefly(self) -> None:
        """Wait for the model and the rules' examples, and for the lines too if they are few."""
        await self._usable.wait()
        if self._store.vectors.count_waiting() <= self._config.ask_waits_for_lines:
            await self.catch_up()

    async def _work(self, config: MeaningConfig) -> None:
        if not config.enabled:
            self._say(status.OFF)
            while True:
                await self._wait_for_work()
        index = await self._open(await self._encoder(config))
        self._store.meanings = index
        self._say(status.BY_MEANING)
        while True:
            try:
                await self._index_what_waits(index)
            except WriteError as error:
                logger.debug("Cannot store vectors: {}", error)
            await self._wait_for_work()

    async def _encoder(self, config: MeaningConfig) -> "Encoder":
        """Return once there is a model, however long that takes."""
        while True:
            try:
                return await self._obtain(config)
            except JarvisError as error:
                self._say(status.failed(error), "INFO")
            retry_at, seen = time.monotonic() + config.retry_seconds, _on_disk(config)
            while time.monotonic() < retry_at and _on_disk(config) == seen:
                await self._wait_for_work(_LOOK_SECONDS)

    async def _obtain(self, config: MeaningConfig) -> "Encoder":
        model = SentenceModel(config.model)
        while model.needs_download and not (self._downloads and self._downloads.is_due(config)):
            self._say(status.NOT_FETCHED)
            await self._wait_for_work(_LOOK_SECONDS)
        if not model.path.exists():
            if self.status.why != "failed":  # a retry is not news
                self._say(status.FETCHING, "INFO")
            try:
                await fetch_in_child(model)
            except JarvisError:
                if self._downloads:
                    self._downloads.note_failure(config)
                raise
        self._say(status.LOADING)
        return await in_thread(partial(load_encoder, model))

    async def _open(self, encoder: "Encoder") -> "MeaningIndex":
        from jarvis_fsm.meaning.index import MeaningIndex

        while True:
            try:
                index = MeaningIndex(self._store, encoder)
                break
            except WriteError:  # the daemon has an alert for that
                await self._wait_for_work()
        for _ in index.read_stored():
            await asyncio.sleep(0)
        return index

    async def _index_what_waits(self, index: "MeaningIndex") -> None:
        while batch := index.next_batch(self._settings().rules.requests.meaning_examples):
            if batch.is_of_lines:
                self._usable.set()
            began = time.monotonic()
            batch.keep(await in_thread(partial(index.encoder.encode, batch.texts)))
            self._on_change()
            if batch.is_of_lines and batch.is_full:
                await self._rest(time.monotonic() - began)

    async def _rest(self, worked_seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(
                worked_seconds * (_REST_BESIDE_WHISPER if self._is_whisper_busy() else _REST)
            ):
                await self._hurried.wait()

    async def _wait_for_work(self, seconds: float | None = None) -> None:
        """Release all who wait, and sleep until the next event."""
        self._woken.clear()
        self._hurried.clear()
        if not self._reconfigured.is_set():
            self._idle.set()
            self._usable.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._idle.clear()

    def _say(self, now: RecallStatus, level: str = "DEBUG") -> None:
        if now != self.status:
            self.status = now
            logger.log(level, "{}", local(Text("Recall: ", "発話の検索: ") + now.text))
            self._on_change()


def _on_disk(config: MeaningConfig) -> int | None:
    """When the model's file was written, if there is one."""
    try:
        return SentenceModel(config.model).path.stat().st_mtime_ns
    except (JarvisError, OSError):
        return None
