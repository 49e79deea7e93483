"""The tasks in a meeting's minutes.

They are read from the minutes each time, so they come and go with those. Only the ticks are stored, on the meeting.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from hashlib import sha256

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.history import History
from jarvis_fsm.core.meetings.minutes import minutes_of
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.todo import Todo

_DIGEST_LENGTH = 12
_CACHED_MINUTES = 4096


@dataclass(frozen=True, slots=True)
class _Source:
    """All that a meeting's tasks are read from. Rules cannot be hashed, so they count only when comparing."""

    meeting_id: int
    day: date
    minutes: str
    rules: Rules = field(hash=False)


def todos_of(meeting: Meeting, minutes: Fire | None, settings: Settings) -> list[Todo]:
    """Open and ticked, in the order of the minutes."""
    if minutes is None:
        return []
    written = _as_written(
        _Source(meeting.id, settings.day_of(meeting.span.start), minutes.answer, settings.rules)
    )
    return [replace(todo, done=meeting.ticks.get(todo.digest, todo.done)) for todo in written]


@lru_cache(maxsize=_CACHED_MINUTES)  # finding the open tasks may take the minutes of every meeting
def _as_written(source: _Source) -> tuple[Todo, ...]:
    """Before any tick."""
    from jarvis_fsm.hearing.todos.deadline import Deadlines  # slow, and not needed for the state
    from jarvis_fsm.hearing.todos.layout import tasks_in

    tasks = [task.facts for task in tasks_in(source.minutes, source.rules)]
    alike = Counter(_digest(task.text) for task in tasks)
    deadlines, todos = Deadlines(source.rules), []
    for number, task in enumerate(tasks, 1):
        # The words alone name a task, so that its tick outlasts a new owner or date, unless two tasks share them.
        if alike[digest := _digest(task.text)] > 1:
            digest = _digest(task.text, task.owner, task.due)
        due_date = deadlines.day_of(task.due, source.day) if task.due else None
        owner, due, done = task.owner or None, task.due or None, bool(task.done)
        todos.append(Todo(source.meeting_id, number, task.text, owner, due, due_date, done, digest))
    return tuple(todos)


def todos_in(history: History, meetings: Sequence[Meeting], settings: Settings) -> list[Todo]:
    minutes = minutes_of(history, meetings)
    return [todo for meeting in meetings for todo in todos_of(meeting, minutes.get(meeting.id), settings)]


def with_checkboxes(meeting: Meeting, minutes: Fire, settings: Settings) -> str:
    """The minutes' Markdown, with each task as `- [ ]` or `- [x]`. A table of tasks becomes a list."""
    from jarvis_fsm.hearing.todos.layout import tasks_in

    lines: dict[int, str] = dict(enumerate(minutes.answer.split("\n")))
    tasks = tasks_in(minutes.answer, settings.rules)
    for table in {task.table for task in tasks}:
        for number in table:
            del lines[number]
    for task, todo in zip(tasks, todos_of(meeting, minutes, settings), strict=True):
        lines[task.line] = f"{task.before}- [{'x' if todo.done else ' '}] {task.markdown}"
    return "\n".join(line for _, line in sorted(lines.items()))


def find_todos(history: History, ids: Sequence[str], settings: Settings) -> list[Todo]:
    """Raises `JarvisError` if any of them is not a task's."""
    numbers = sorted({int(one.partition("-")[0]) for one in ids})
    meetings = [meeting for number in numbers if (meeting := history.meetings.get(number))]
    known = {todo.id: todo for todo in todos_in(history, meetings, settings)}
    if unknown := next((one for one in ids if one not in known), None):
        raise JarvisError(
            Text(
                f"There is no task {unknown}. `jarvis tasks --all` lists them.",
                f"タスク {unknown} はありません。`jarvis tasks --all` で一覧できます。",
            ),
            ErrorCode.NOT_FOUND,
        )
    return [known[one] for one in dict.fromkeys(ids)]


def tick(context: Context, ids: Sequence[str], *, done: bool) -> None:
    """Ticks or unticks all of them, or none."""
    try:
        todos = find_todos(context.history, ids, context.settings)
    except JarvisError as error:
        context.refuse(error.text, ErrorCode.NOT_FOUND)
        return
    ticks: dict[int, dict[str, bool]] = {}
    for todo in todos:
        ticks.setdefault(todo.meeting, {})[todo.digest] = done
    for meeting in filter(None, map(context.history.meetings.get, ticks)):
        context.emit(replace(meeting, ticks={**meeting.ticks, **ticks[meeting.id]}))


def _digest(*words: str | None) -> str:
    text = "\n".join(letters(normalise(each or "")) for each in words)
    return sha256(text.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]
