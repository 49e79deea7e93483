"""Running a query or an action on a home's own files, while its daemon is down."""

import json
from collections.abc import Coroutine, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from jarvis_fsm.api import views
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.lesson_files import LessonFiles
from jarvis_fsm.api.operation import Operation
from jarvis_fsm.api.views import View
from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event, Tick
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.meaning.status import without_daemon
from jarvis_fsm.model.config import Settings
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import Loaded, load, load_settings
from jarvis_fsm.store.aside import has_lost_its_store
from jarvis_fsm.store.database import DamagedError, open_for_reading
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.upgrading import open_store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.lock import holding


def run_offline(home: Home, operation: Operation[Any]) -> View:
    """The same JSON that the daemon would send. An action raises `LockedError` while another process has the home."""
    with closing(OfflineHost(home)) as host:
        view = operation.run(host)
        return dict(json.loads(json.dumps(view if isinstance(view, dict) else _complete(view))))


def settings_in_force(home: Home) -> Settings:
    """With the rules that `ng_patterns.md` and the persona have and `learned.yaml` lacks yet. It writes nothing."""
    settings, now = load_settings(home).settings, datetime.now(UTC)
    with suppress(DamagedError), closing(Store(open_for_reading(home.database))) as store:
        orchestrator = Orchestrator(settings, store, now)
        if news := LessonFiles(home).news(orchestrator):
            orchestrator.handle(news, now)
            return orchestrator.settings
    return settings


def _complete(work: Coroutine[None, None, View]) -> View:
    """Runs it in a thread, since the caller's own may have an event loop running."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


class OfflineHost:
    """The `Host` of one operation. It opens only what the operation uses, and holds that until it is closed."""

    daemon = None

    def __init__(self, home: Home) -> None:
        self.home = home
        self._opened = ExitStack()

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def loaded(self) -> Loaded:
        install_defaults(self.home)
        return load(self.home)

    @property
    def settings(self) -> Settings:
        return self.loaded.settings

    @cached_property
    def engine(self) -> Engine:
        """The state as it is now, with the deadlines that have passed. It takes no lock and stores nothing."""
        settings, now = self.settings, datetime.now(UTC)
        store = self._opened.enter_context(closing(Store(open_for_reading(self.home.database))))
        engine = Engine(settings, store, now)
        news = LessonFiles(self.home, warns=False).news(engine.orchestrator)
        engine.orchestrator.handle(news or Tick(), now)
        return engine

    @property
    def orchestrator(self) -> Orchestrator:
        return self.engine.orchestrator

    def status(self) -> View:
        recall = views.recall_view(without_daemon(self.settings.config.meaning), self.engine.store)
        return views.status_view(self.orchestrator, self.loaded, datetime.now(UTC)) | recall

    def state(self) -> View:
        return self.status() | {"fires": views.todays_fires(self.orchestrator, datetime.now(UTC))}

    def submit(self, event: Event) -> Sequence[Effect]:
        """Takes the home's lock, and goes on with an engine that writes."""
        home = self.home
        self._opened.enter_context(holding(home, patience_seconds=0.1))
        settings, now = self.settings, datetime.now(UTC)
        self.loaded.keep_as_last_good(home)
        if has_lost_its_store(home):
            raise DamagedError(home.database, "missing or empty")
        store = self._opened.enter_context(closing(Store(open_store(home))))
        self.engine = Engine(settings, store, now, home)
        effects = self.engine.apply(event, now)
        for problem in filter(None, (self.engine.export_problem, self.engine.notes_problem)):
            from loguru import logger

            logger.warning("{}", local(problem))
        return effects

    def reload(self) -> None:
        """There is nothing to do, since each operation loads the settings afresh."""
