"""The tasks for one page of `list_tasks`, without reading the minutes of every meeting."""

from jarvis_fsm.api.fields import Count
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.todos import ListTasks, tasks_view
from jarvis_fsm.api.views import View
from jarvis_fsm.mcp.pages import MOST_ENTRIES
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.todo import Todo
from jarvis_fsm.store.store import Store


class TaskPage(ListTasks, frozen=True):
    """Those of the meeting with the id `from_meeting` and of lower ids, until there are more than a page holds."""

    from_meeting: Count = 0  # 0 is the last one

    def read(self, store: Store, settings: Settings) -> View:
        found: list[Todo] = []
        kept = Kept(store, settings)
        for todos in self.by_meeting(kept, settings, self._unread(self.meetings(kept))):
            found += todos
            # The first meeting's may all have been on earlier pages.
            if sum(todo.meeting != self.from_meeting for todo in found) > MOST_ENTRIES:
                break
        return tasks_view(found)

    def _unread(self, meetings: list[Meeting]) -> list[Meeting]:
        unread = (one for one in meetings if not self.from_meeting or one.id <= self.from_meeting)
        return sorted(unread, key=lambda one: one.id, reverse=True)
