"""Writing what was learned: to `learned.yaml`, and to the persona's learning log."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from jarvis_fsm.core.learning.lessons import key_of
from jarvis_fsm.core.learning.wording import shared_rules
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.lesson import SHIELD, Lesson, LessonKind, LessonState
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.rules import LearnedRule, LearnedRules
from jarvis_fsm.settings.build import build
from jarvis_fsm.settings.defaults import LEARNED
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.losses import present_text
from jarvis_fsm.settings.text_file import read_text
from jarvis_fsm.system.encoding import detect_encoding
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.shipped import default_text

_EMPTY_LIST = re.compile(r"^learned: *\[ *\]", re.MULTILINE)
_KEY = re.compile(r"^learned:", re.MULTILINE)
_ACCEPT_SCORE = re.compile(r"^accept_score:.*\n", re.MULTILINE)
_ITEM = re.compile(r" *- ")


def write_lessons(home: Home, lessons: Sequence[Lesson], settings: Settings) -> LearnedRules:
    """Make the file show these lessons' states. Raises `FileError` if the user has left it broken."""
    path = home.root / LEARNED
    text = present_text(home, LEARNED)
    entries = _parse(path, text).learned
    active = {lesson.key: lesson for lesson in lessons if lesson.state is LessonState.ACTIVE}
    gone = {lesson.key for lesson in lessons} - set(active)
    kept = [entry for entry in entries if key_of(entry) not in gone]
    added = [
        _item(lesson.kind, lesson.pattern, lesson.count, str(settings.day_of(lesson.since)))
        for key, lesson in active.items()
        if key not in map(key_of, kept)
    ]
    edited = _edited(text, [entry for entry in entries if entry not in kept], added)
    try:
        whole = {key_of(entry) for entry in _parse(path, edited).learned} == {*map(key_of, kept), *active}
    except FileError:
        whole = False
    if not whole:  # a layout that cannot be edited line by line, such as a list in brackets
        edited = _edited(
            default_text(LEARNED), [], [*(_item(e.kind, e.pattern, e.count, e.since) for e in kept), *added]
        )
        if (score := _parse(path, text).accept_score) is not None:
            edited = _KEY.sub(f"accept_score: {score}\nlearned:", edited, count=1)
    write_if_changed(path, edited)
    write_if_changed(home.last_good / LEARNED, edited)
    return _parse(path, edited)


def write_calibration(
    home: Home, spellings: Sequence[str], accept_score: float | None, settings: Settings
) -> None:
    """A running daemon takes these in as it would the user's own edit."""
    now = datetime.now(UTC)
    write_lessons(
        home,
        [Lesson(0, LessonKind.ADD_NAME, spelling, LessonState.ACTIVE, now) for spelling in spellings],
        settings,
    )
    path = home.root / LEARNED
    text = _ACCEPT_SCORE.sub("", read_text(path))
    write_if_changed(
        path,
        text if accept_score is None else _KEY.sub(f"accept_score: {accept_score}\nlearned:", text, count=1),
    )


def log_in_persona(lesson: Lesson, settings: Settings) -> None:
    """Append one line, unless some home has written that rule. The file is the user's, so it keeps its encoding and is never rewritten."""
    if not settings.config.persona:
        return
    path = Path(settings.config.persona)
    rule = as_text(lesson.kind.describe(lesson.pattern)[settings.config.language])
    line = f"- {SHIELD} {settings.day_of(lesson.since)} {rule} ({lesson.count})"
    data = path.read_bytes()
    encoding = detect_encoding(data)
    text = data.decode(encoding)
    line_end = "\r\n" if "\r\n" in text else "\n"
    addition = (line + line_end).encode(encoding, "xmlcharrefreplace")  # Shift_JIS has no 🛡
    if all(written.key != lesson.key for written in shared_rules(text)):
        with path.open("ab") as file:
            file.write((line_end.encode(encoding) if text and not text.endswith("\n") else b"") + addition)


def _parse(path: Path, text: str) -> LearnedRules:
    return build(LearnedRules, str(path), text, default_text(LEARNED))


def _item(kind: str, pattern: str, count: int, since: str) -> str:
    return f'- {{kind: {kind}, pattern: {json.dumps(pattern, ensure_ascii=False)}, count: {count}, since: "{since}"}}  # {SHIELD}'


def _edited(text: str, removed: Sequence[LearnedRule], added: Sequence[str]) -> str:
    """Line by line, because ruamel.yaml drops the next item's comment when it deletes one."""
    lines = text.rstrip("\n").split("\n")
    indent = next((match[0][:-2] for match in map(_ITEM.match, lines) if match), "  ")
    for start in sorted((entry.ref.line - 1 for entry in removed), reverse=True):
        end = start + 1
        while (
            end < len(lines)
            and lines[end].startswith(indent + " ")
            and not lines[end].lstrip().startswith("#")
        ):
            end += 1
        del lines[start:end]
    text = "\n".join([*lines, *(indent + item for item in added)]) + "\n"
    return _EMPTY_LIST.sub("learned:", text) if added else text
