"""The queries and actions on the tasks in the minutes."""

from collections.abc import Callable, Iterator, Sequence

from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import Flag, TaskIds, WhichMeeting
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.operation import Host, Operation, StoreQuery
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.core.meetings.todos import find_todos, todos_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.todo import Todo
from jarvis_fsm.store.store import Store


class ListTasks(StoreQuery[list[results.Task]], frozen=True):
    """The open `tasks` of one meeting or of all, the oldest meeting's first. With `all`, the ticked ones too."""

    route = "tasks"
    meeting: WhichMeeting | None = None
    all: Flag = False

    def read(self, store: Store, settings: Settings) -> View:
        return tasks_view([todo for todos in self.by_meeting(store, settings, list) for todo in todos])

    def by_meeting(
        self, store: Store, settings: Settings, choose: Callable[[list[Meeting]], list[Meeting]]
    ) -> Iterator[list[Todo]]:
        """Reading a meeting's minutes is slow, so that is left until its tasks are taken."""
        kept = Kept(store, settings)
        meetings = choose(kept.meetings() if self.meeting is None else [kept.meeting(self.meeting)])
        minutes = kept.minutes(meetings)
        for one in meetings:
            if one.id in minutes:
                yield [todo for todo in todos_of(one, minutes[one.id], settings) if self.all or not todo.done]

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
        return tasks_view(find_todos(host.orchestrator.history, self.ids, host.settings))

    def result(self, view: View) -> list[results.Task]:
        return read_as(list[results.Task], view["tasks"])


def tasks_view(todos: Sequence[Todo]) -> View:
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
            for todo in todos
        ]
    }
