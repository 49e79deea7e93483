"""The orchestrator joined to its store and files. The daemon, replay and offline commands all drive one of these."""

from datetime import datetime

from loguru import logger

from jarvis_fsm.core.effects import Effect, RebuildExports, Refuse
from jarvis_fsm.core.events import Event, LessonsWritten, SettingsChanged, Started
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.lesson import Lesson, LessonState
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.learned_file import log_in_persona, write_lessons
from jarvis_fsm.settings.problem import FileError
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local

_CANNOT_WRITE = Text("Cannot write a file: {}", "ファイルを書けません: {}")


class Engine:
    """With no home, as in a replay, it writes no file."""

    def __init__(self, settings: Settings, store: Store, now: datetime, home: Home | None = None) -> None:
        self.store = store
        self.orchestrator = Orchestrator(settings, store, now)
        self._home = home

    def apply(self, event: Event, now: datetime, bookmark: Bookmark | None = None) -> list[Effect]:
        """Handle one event. Its effects are stored and exported by the time they are returned."""
        effects = self.orchestrator.handle(event, now)
        self.store.commit([*effects, bookmark] if bookmark else effects)
        if self._home:
            if isinstance(event, Started | SettingsChanged) or any(
                isinstance(effect, Lesson) for effect in effects
            ):
                effects += self._pay_what_is_owed(self._home, now)
            effects += self._export(
                Exports(self._home.data, self.store, self.orchestrator.settings), event, effects
            )
        return effects

    def _pay_what_is_owed(self, home: Home, now: datetime) -> list[Effect]:
        """A lesson that cannot be written now stays owed, and applies meanwhile."""
        owed, settings = (
            [lesson for lesson in self.orchestrator.lessons if lesson.owed],
            self.orchestrator.settings,
        )
        if not owed:
            return []
        try:
            learned = write_lessons(home, owed, settings)
        except (FileError, OSError) as error:
            logger.warning(local(_CANNOT_WRITE), error)
            return []
        try:
            for lesson in owed:
                if lesson.state is LessonState.ACTIVE:
                    log_in_persona(lesson, settings)
        except (OSError, UnicodeError) as error:
            logger.warning(local(_CANNOT_WRITE), error)
        effects = self.orchestrator.handle(LessonsWritten(learned), now)
        self.store.commit(effects)
        return effects

    def _export(self, exports: Exports, event: Event, effects: list[Effect]) -> list[Effect]:
        """The store has everything, so a failure stops nothing, and the next write catches up."""
        monday = self.orchestrator.weeks.monday
        try:
            if RebuildExports() in effects:
                exports.rebuild(monday)
            elif isinstance(event, Started | SettingsChanged):
                exports.repair(monday)
            exports.update(effects)
        except OSError as error:
            if RebuildExports() in effects:
                return [Refuse(Text(_CANNOT_WRITE.en.format(error), _CANNOT_WRITE.ja.format(error)))]
            logger.warning(local(_CANNOT_WRITE), error)
        return []
