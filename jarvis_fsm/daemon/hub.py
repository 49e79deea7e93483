"""The daemon's one way in and out: events go to the engine, and each effect goes to the part that acts on it."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from jarvis_fsm import hearing
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.views import View, recall_view, status_view
from jarvis_fsm.core.effects import Effect, StartAgent, StopAgent
from jarvis_fsm.core.events import Event, Transcribing
from jarvis_fsm.core.meetings.finding import labels_in_use
from jarvis_fsm.daemon.agent_runs import AgentRuns
from jarvis_fsm.daemon.announcing import Announcer
from jarvis_fsm.daemon.event_buffer import EventBuffer
from jarvis_fsm.daemon.indexing import Indexer
from jarvis_fsm.daemon.meaning_model import Downloads
from jarvis_fsm.daemon.page_updates import PageUpdates
from jarvis_fsm.daemon.reloading import SettingsReloader
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.daemon.status_board import StatusBoard
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.model.status import RETENTION, InputStatus, RecallStatus
from jarvis_fsm.model.talk import Bookmark, Utterance
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.web.feed import Feed

Observer = Callable[[Sequence[Effect]], None]


class Hub:
    """The `Sink` that every input is given. Everything here runs on the event loop, one event at a time."""

    @renamed_arguments(live="reloader")
    def __init__(
        self,
        engine: Engine,
        reloader: SettingsReloader,
        url: str,
        spawn: Callable[[Coroutine[None, None, None]], None],
        observers: Sequence[Observer],
        downloads: Downloads | None = None,
    ) -> None:
        self._engine, self._reloader, self._url = engine, reloader, url
        self._spawn, self._observers = spawn, list(observers)
        self._buffer = EventBuffer(engine, self._carry_out)
        self._changed = asyncio.Event()
        self.orchestrator = engine.orchestrator
        self.feed = Feed()
        self.board = StatusBoard(self.feed, self.publish_status)
        self.runs: AgentRuns = AgentRuns(
            self.settings,
            lambda: self.orchestrator.account,
            lambda fire_id: self._pages.answer_grew(fire_id),
            self.submit,
        )
        self._pages: PageUpdates = PageUpdates(self.feed, self.orchestrator, self.runs)
        self._announcer = Announcer(self.board, self.feed, self.submit)
        self.alerts, self.notifier, self.speaker = (
            self.board.alerts,
            self._announcer.notifier,
            self._announcer.reader,
        )
        self.job_cards: Callable[[], list[View]] = list
        self.imports: Callable[[], list[View]] = list
        self._is_transcribing = False
        self._judge: hearing.Judge | None = None
        self.indexer = Indexer(
            engine.store, downloads, lambda: self.settings, lambda: self._is_transcribing, self.publish_status
        )

    @property
    def settings(self) -> Settings:
        return self.orchestrator.settings

    @property
    def paused(self) -> bool:
        return self._buffer.paused

    @property
    def is_held_up(self) -> bool:
        """Whether events are waiting for the store."""
        return self._buffer.is_held_up

    def submit(self, event: Event, bookmark: Bookmark | None = None) -> list[Effect]:
        if isinstance(event, Transcribing):
            self._is_transcribing = event.since is not None
        with self._handling():
            return self._buffer.submit(event, bookmark)

    def retry_writes(self) -> None:
        if self._buffer.problem or self._engine.owes_files:
            with self._handling():
                self._buffer.retry()

    @contextmanager
    def holding_events(self) -> Iterator[None]:
        """Leaves the store to another writer. The events that come meanwhile are handled afterwards, in order."""
        self._buffer.is_holding = True
        try:
            yield
        finally:
            self._buffer.is_holding = False
            with self._handling():
                self._buffer.retry()

    def bookmark(self, path: str) -> Bookmark | None:
        return self._engine.store.bookmark(path)

    def was_paused(self, at: datetime) -> bool:
        return self._engine.store.saved_state().was_paused(at)

    @renamed_arguments(keeper="restarter")
    def keep(self, restarter: Restarter[Any]) -> None:
        """Run it, and tell it of every change of settings."""
        restarter.on_change = self.publish_status
        restarter.want(self._reloader.loaded.settings)
        self._reloader.restarters.append(restarter)
        self._spawn(restarter.run())

    def observe(self, observer: Observer) -> None:
        self._observers.append(observer)

    def labels_in_use(self, at: datetime) -> set[str]:
        return labels_in_use(self.orchestrator.history, self.settings.rules, at)

    async def changed(self) -> None:
        await self._changed.wait()

    async def answered(self) -> None:
        await asyncio.sleep(0)
        while self.runs.current or self.is_held_up:
            await self.changed()

    async def prepare_for(self, utterance: Utterance) -> None:
        """If these words may be a call, wait until the earlier lines can be recalled by meaning."""
        if self.indexer.has_work and self._may_be_a_call(utterance):
            await self.indexer.catch_up()

    def _may_be_a_call(self, utterance: Utterance) -> bool:
        if self._judge is None or self._judge.rules is not self.settings.rules:
            self._judge = hearing.Judge(self.settings.rules)
        return weigh(self._judge, utterance.text, utterance.opinions).kind in (Kind.FIRE, Kind.AWAIT)

    @contextmanager
    def _handling(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # Memory may now be ahead of the store, so the daemon must not carry on, whoever sent the event.
            self._spawn(_fail(error))
            raise
        self.alert("store", self._buffer.problem or self._engine.export_problem)
        self.alert("notes", self._engine.notes_problem)
        self.alert(RETENTION, self.orchestrator.retention.warning)
        self.publish_status()
        self._changed.set()
        self._changed = asyncio.Event()

    def _carry_out(self, effects: list[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, StartAgent):
                self._spawn(self.runs.start(effect, self.settings))
            elif isinstance(effect, StopAgent):
                self.runs.stop(effect.fire_id)
            self._pages.react(effect)
            self._announcer.react(effect, self.settings.config)
        self.indexer.wake()
        for observer in self._observers:
            observer(effects)

    # The status, which the inputs write and the page and `doctor` read.

    def status(self) -> View:
        own = {
            "running": True,
            "paused": self.paused,
            "dashboard_url": self._url,
            "job_cards": self.job_cards(),
            "imports": self.imports(),
        }
        stored = status_view(self.orchestrator, self._reloader.loaded, datetime.now(UTC))
        recall = recall_view(self.recall, self._engine.store)
        return stored | self._reloader.view() | self.board.view() | recall | own

    @property
    def recall(self) -> RecallStatus:
        return self.indexer.status

    def publish_status(self) -> None:
        self.feed.publish("status", self.status)

    def with_text_so_far(self, fire: View) -> View:
        return self._pages.with_text_so_far(fire)

    @property
    def input(self) -> InputStatus | None:
        return self.board.input

    @property
    def second_input(self) -> InputStatus | None:
        return self.board.second_input

    @property
    def is_deaf(self) -> bool:
        return not self.paused and self.board.cannot_hear

    def report(self, status: InputStatus) -> None:
        self.board.report(status)

    def report_second(self, status: InputStatus | None) -> None:
        self.board.report_second(status)

    def input_ended(self) -> None:
        self.board.report(replace(self.input or InputStatus("", ""), state="ended"))

    def show_level(self, level: float) -> None:
        self.board.show_level(level)

    def alert(self, topic: str, text: Text | None) -> None:
        self.board.alert(topic, text)


async def _fail(error: Exception) -> None:
    raise error
