"""The queries and actions on the tasks in the minutes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import Count, Flag, TaskIds, WhichMeeting
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.operation import Host, Operation, StoreQuery
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.core.history import History
from jarvis_fsm.core.meetings.minutes import minutes_of, title_of
from jarvis_fsm.core.meetings.todos import find_todos, todos_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.todo import Todo
from jarvis_fsm.store.store import Store

_MEETINGS_AT_ONCE = 32


class ListTasks(StoreQuery[list[results.Task]], frozen=True):
    """The open `tasks` of one meeting or of all, the oldest meeting's first. With `all`, the ticked ones too.

    With a `limit` the newest meeting's come first.
    """

    route = "tasks"
    meeting: WhichMeeting | None = None
    all: Flag = False
    limit: Count = 0

    def read(self, store: Store, settings: Settings) -> View:
        kept = Kept(store, settings)
        meetings = kept.meetings_back() if self.limit and self.meeting is None else self.meetings(kept)
        todos = chain.from_iterable(self.by_meeting(kept, settings, meetings))
        found = list(islice(todos, self.limit + 1 if self.limit else None))
        page = found[: self.limit or None]
        return tasks_view(page, _titles(store, page, kept.minutes, settings)) | {
            "more": len(found) > len(page)
        }

    def meetings(self, kept: Kept) -> list[Meeting]:
        return kept.meetings() if self.meeting is None else [kept.meeting(self.meeting)]

    def by_meeting(self, kept: Kept, settings: Settings, meetings: Iterable[Meeting]) -> Iterator[list[Todo]]:
        """Reading a meeting's minutes is slow, so that is left until its tasks are taken."""
        unread = iter(meetings)
        while batch := list(islice(unread, _MEETINGS_AT_ONCE)):
            minutes = kept.minutes(batch)
            for one in batch:
                if one.id in minutes:
                    yield [
                        todo for todo in todos_of(one, minutes[one.id], settings) if self.all or not todo.done
                    ]

    def result(self, view: View) -> list[results.Task]:
        return read_as(list[results.Task], view["tasks"])


class TickTasks(Operation[list[results.Task]], frozen=True):
    """Ticks tasks off, or with `done` false opens them again, and gives them. An unknown id changes nothing."""

    route = "tasks/tick"
    method = "POST"
    ids: TaskIds
    done: Flag = True

    def run(self, host: Host) -> View:
        views.raise_refusal(host.submit(events.TickTodos(tuple(self.ids), self.done)))
        history, settings = host.orchestrator.history, host.settings
        todos = find_todos(history, self.ids, settings)
        return tasks_view(todos, _titles(history, todos, partial(minutes_of, history), settings))

    def result(self, view: View) -> list[results.Task]:
        return read_as(list[results.Task], view["tasks"])


def _titles(
    history: History,
    todos: Sequence[Todo],
    find_minutes: Callable[[list[Meeting]], dict[int, Fire]],
    settings: Settings,
) -> dict[int, str]:
    """Of the meetings that these tasks come from, by id."""
    meetings = list(filter(None, map(history.meetings.get, {todo.meeting for todo in todos})))
    minutes = find_minutes(meetings)
    return {one.id: title_of(one, minutes.get(one.id), settings) for one in meetings}


def tasks_view(todos: Sequence[Todo], titles: Mapping[int, str] | None = None) -> View:
    return {
        "tasks": [
            {
                "id": todo.id,
                "text": todo.text,
                "owner": todo.owner,
                "due": todo.due,
                "due_date": todo.due_date and todo.due_date.isoformat(),
                "meeting": todo.meeting,
                "done": todo.done,
            }
            | ({"meeting_title": titles[todo.meeting]} if titles else {})
            for todo in todos
        ]
    }
