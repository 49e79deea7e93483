"""The orchestrator joined to its store. The daemon, replay and offline commands all drive one of these."""

from datetime import datetime
from pathlib import Path

from loguru import logger

from jarvis_fsm.core.effects import Effect, RebuildExports
from jarvis_fsm.core.events import Event, Started
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import Text
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.language import local


class Engine:
    def __init__(
        self, settings: Settings, store: Store, now: datetime, export_folder: Path | None = None
    ) -> None:
        self.store = store
        self.orchestrator = Orchestrator(settings, store, now)
        self._export_folder = export_folder

    def apply(self, event: Event, now: datetime, bookmark: Bookmark | None = None) -> list[Effect]:
        """Handle one event. Its effects are stored and exported by the time they are returned."""
        effects = self.orchestrator.handle(event, now)
        self.store.commit([*effects, bookmark] if bookmark else effects)
        if self._export_folder:
            self._export(Exports(self._export_folder, self.store, self.orchestrator.settings), event, effects)
        return effects

    def _export(self, exports: Exports, event: Event, effects: list[Effect]) -> None:
        if RebuildExports() in effects:
            exports.rebuild()
            return
        try:
            if isinstance(event, Started):
                exports.repair()
            exports.update(effects)
        except OSError as error:  # the store has everything, and the next write catches up
            logger.warning(
                local(Text("Cannot write an exported file: {}", "エクスポートを書けません: {}")), error
            )
