"""The two Markdown files from which rules reach a home: its `ng_patterns.md`, and a persona that others may share."""

from pathlib import Path

from jarvis_fsm.core.events import LessonsFound
from jarvis_fsm.core.learning.pattern_file import PatternFile
from jarvis_fsm.core.learning.wording import can_apply, shared_rules
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.text_file import contents, read_text
from jarvis_fsm.store.learning_files import ng_patterns
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local

_LEFT_ALONE = Text(
    ". It is left as it is; delete it to have it written again.",
    "。このままにします。削除すると作り直します。",
)


class LessonFiles:
    def __init__(self, home: Home, *, warns: bool = True) -> None:
        self._path, self._warns = home.ng_patterns, warns
        self.seen: dict[Path, bytes | None] = {}  # `ng_patterns.md`, as it was last read or written
        self._text: str | None = None  # None while it cannot be read
        self._warnings: set[tuple[str, Text]] = set()  # those given already, by the words of their line

    def news(self, orchestrator: Orchestrator) -> LessonsFound | None:
        """What they say that the orchestrator has yet to hear."""
        settings, lessons = orchestrator.settings, orchestrator.lessons
        edited = self._read_if_changed(settings)
        found = LessonsFound(
            tuple(edited.added if edited else ()),
            tuple(lesson.key for lesson in (edited.deleted(lessons) if edited else ())),
            tuple(
                rule
                for rule in shared_rules(settings.persona)
                if lessons.get(rule.key) is None and can_apply(rule, settings.rules)
            ),
        )
        return found if found != LessonsFound() else None

    def write(self, store: Store, settings: Settings) -> None:
        """Bring `ng_patterns.md` up to date, unless it holds something that has not been read."""
        if self._text is not None and self.seen == {self._path: contents(self._path)}:
            write_if_changed(self._path, text := ng_patterns(store, settings, self._text))
            self._text, self.seen = text, {self._path: contents(self._path)}

    def _read_if_changed(self, settings: Settings) -> PatternFile | None:
        if self.seen == (now := {self._path: contents(self._path)}):
            return None
        self.seen = now
        try:
            self._text = read_text(self._path) if self._path.is_file() else ""
        except FileError as error:
            self._text = None
            self._warn("", FileError(error.file, error.line, error.cause + _LEFT_ALONE))
            return None
        file, lines = PatternFile(self._text, settings), self._text.split("\n")
        for number, cause in file.warnings:
            self._warn(lines[number - 1], FileError(str(self._path), number, cause))
        return file

    def _warn(self, line: str, error: FileError) -> None:
        if self._warns and (line, error.cause) not in self._warnings:
            from loguru import logger  # slow to import, and `jarvis state` needs none

            self._warnings.add((line, error.cause))
            logger.warning("{}", local(error.text))
