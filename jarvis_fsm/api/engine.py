"""The orchestrator joined to its store and files. The daemon, replay and offline commands all drive one of these."""

from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jarvis_fsm.api.lesson_files import LessonFiles
from jarvis_fsm.core.effects import Effect, Erase, RebuildExports, Refuse
from jarvis_fsm.core.events import Event, LessonsWritten, SettingsChanged, Started
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.lesson import Lesson, LessonState
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.learned_file import log_in_persona, write_lessons
from jarvis_fsm.store.database import WriteError
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.notes.folder import NotesFolder
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local

_MOST_UNEXPORTED = 10_000


class Engine:
    """With no home, as in a replay, it writes no file. Without `scrubs`, the caller takes erased talk out of the files."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        now: datetime,
        home: Home | None = None,
        *,
        scrubs: bool = True,
    ) -> None:
        self.store = store
        self.orchestrator = Orchestrator(settings, store, now)
        self._home, self._scrubs = home, scrubs
        self._lesson_files = LessonFiles(home) if home else None
        self._unsaved: list[Effect | Bookmark] = []
        self._effects: list[Effect] = []  # of the event in hand
        self._unexported: deque[Effect] = deque(maxlen=_MOST_UNEXPORTED)
        self.export_problem: Text | None = None
        self.notes_problem: Text | None = None

    @property
    def owes_files(self) -> bool:
        """Whether `finish` has something to catch up with."""
        return bool(self.export_problem or self.notes_problem)

    @property
    def editable_files(self) -> dict[Path, bytes | None]:
        """Those that it writes and the owner may edit, as it last saw them. `SettingsChanged` has it look again."""
        return self._lesson_files.seen if self._lesson_files else {}

    def apply(self, event: Event, now: datetime, bookmark: Bookmark | None = None) -> list[Effect]:
        """Handle one event. Its effects are stored and exported by the time they are returned.

        After a `WriteError`, hand in no other event until `finish` has worked.
        """
        if not self.editable_files:  # the first event may be about a rule that only the files have yet
            self._find_lessons(now)
        was_paused = self.orchestrator.paused
        self._handle(event, now)
        self._unsaved += [bookmark] if bookmark else []
        if self.orchestrator.paused != was_paused and not bookmark:
            self._mark_followed_files()
        return self.finish(now, repair=isinstance(event, Started | SettingsChanged))

    def finish(self, now: datetime, *, repair: bool = True) -> list[Effect]:
        """`repair` also catches up with whatever the files have missed."""
        self._save()
        if repair:
            self.export_problem = None
        if self._home:
            if self._touches_lessons(repair=repair):
                self._find_lessons(now)
                self._save()
                self._write_lessons(self._home, now)
            self._write_notes(repair=repair)  # first, so that erasing also clears what is dropped here
            exports = Exports(self._home.data, self.store, self.orchestrator.settings, scrubs=self._scrubs)
            self._export(exports, repair=repair)
        effects, self._effects = self._effects, []
        return effects

    def _handle(self, event: Event, now: datetime) -> None:
        effects = self.orchestrator.handle(event, now)
        self._unsaved += effects
        self._effects += effects

    def _mark_followed_files(self) -> None:
        """Note where a pause begins or ends in each, since no daemon may be there to skip what is written in it."""
        for bookmark in self.store.bookmarks():
            with suppress(OSError):
                size = Path(bookmark.path).stat().st_size
                if bookmark.offset and (size > bookmark.offset or bookmark.pauses):
                    self._unsaved.append(bookmark.with_pause(size, begins=self.orchestrator.paused))

    def _save(self) -> None:
        self.store.commit(self._unsaved)
        self._unsaved = []

    def _touches_lessons(self, *, repair: bool) -> bool:
        return repair or any(isinstance(effect, Lesson | RebuildExports) for effect in self._effects)

    def _find_lessons(self, now: datetime) -> None:
        if self._lesson_files and (news := self._lesson_files.news(self.orchestrator)):
            self._handle(news, now)

    def _write_lessons(self, home: Home, now: datetime) -> None:
        """Bring learned.yaml up to date. A lesson that cannot be written now applies anyway, and is tried again later."""
        owed, settings = (
            [lesson for lesson in self.orchestrator.lessons if lesson.owed],
            self.orchestrator.settings,
        )
        if not owed:
            return
        try:
            learned = write_lessons(home, owed, settings)
        except FileError:
            return  # the user is shown that already, and mending it brings us here again
        except OSError as error:
            self.export_problem = _cannot_write(error)
            return
        try:
            for lesson in owed:
                if lesson.state is LessonState.ACTIVE and lesson.count and not lesson.shared:
                    log_in_persona(lesson, settings)
        except (OSError, UnicodeError) as error:
            from loguru import logger  # slow to import, and `jarvis state` needs none

            logger.warning("{}", local(_cannot_write(error)))
        self._handle(LessonsWritten(learned), now)
        self._save()

    def _write_notes(self, *, repair: bool) -> None:
        notes, rebuilding = (
            NotesFolder(self.store, self.orchestrator.settings),
            RebuildExports() in self._effects,
        )
        self._effects += notes.update(self._effects, everything=repair or rebuilding)
        if notes.problem or repair or rebuilding:
            self.notes_problem = notes.problem
        if notes.problem and rebuilding:
            self._effects.append(Refuse(notes.problem, ErrorCode.CANNOT_WRITE))

    def _export(self, exports: Exports, *, repair: bool) -> None:
        """The store has everything, so a failure stops nothing, unless writing the files was the very request."""
        monday, effects = self.orchestrator.weeks.monday, self._effects
        try:
            if RebuildExports() in effects:
                exports.rebuild(monday)
            elif repair:
                exports.repair(monday)
                exports.update(self._unexported)
                self._unexported.clear()
            exports.update(effects)
            if self._lesson_files and self._touches_lessons(repair=repair):
                self._lesson_files.write(self.store, self.orchestrator.settings)
        except (OSError, WriteError) as error:
            self.export_problem = _cannot_write(error)
            self._unexported += effects
            if any(isinstance(effect, RebuildExports | Erase) for effect in effects):
                effects.append(Refuse(_cannot_write(error), ErrorCode.CANNOT_WRITE))


def _cannot_write(error: Exception) -> Text:
    if isinstance(error, JarvisError):
        return error.text
    cause = getattr(error, "strerror", None) or error
    return Text(f"Cannot write Jarvis's files: {cause}.", f"Jarvis のファイルを書けません: {cause}。")
