"""The tools. A model reads each one's docstring, and the descriptions of its arguments."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import Field, StrictInt

from jarvis_fsm.api.meetings import FollowTalk, GetMeeting, ListMeetings
from jarvis_fsm.api.operation import StoreQuery
from jarvis_fsm.api.queries import Search
from jarvis_fsm.api.views import View
from jarvis_fsm.client import Jarvis
from jarvis_fsm.mcp import entries
from jarvis_fsm.mcp.pages import BAD_CURSOR, MOST_ENTRIES, Cursor, Entry, fill, reply
from jarvis_fsm.mcp.task_page import TaskPage
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

_NO_MEETING = 0  # in a cursor, in place of a meeting's id
_NONE_YET = "There is no meeting yet. Jarvis keeps those it hears, and `jarvis import FILE` brings one in."
_REWRITTEN = Text(
    "These minutes have changed since that page. Leave “cursor” out to start again.",
    "前のページのあとで議事録が変わりました。「cursor」を省略して最初から読んでください。",
)

WhichMeeting = Annotated[StrictInt | str | None, Field(description='A meeting\'s id, or "last".')]
Day = Annotated[str | None, Field(description="A local date, such as 2026-05-05.")]
PageCursor = Annotated[
    str | None, Field(description="A cursor from an earlier reply. Keep the other arguments as they were.")
]


class Tools:
    def __init__(self, jarvis: Jarvis) -> None:
        self._jarvis = jarvis

    def list_meetings(self, from_day: Day = None, to_day: Day = None, cursor: PageCursor = None) -> str:
        """Lists the meetings, newest first, with their ids, titles, times and speakers.

        `from_day` and `to_day` keep those that began on or between these days.
        """
        start = Cursor.read("meetings", cursor)

        def latest(**window: object) -> list[Entry]:
            view = self._read(ListMeetings, from_day=from_day, to_day=to_day, **window)
            return [entries.meeting(meeting) for meeting in view["meetings"]]

        page, following = fill("meetings", {}, _newest_first(latest, start), start)
        return reply({"meetings": page, "next_cursor": following})

    def get_transcript(
        self,
        meeting: WhichMeeting = None,
        last_lines: Annotated[
            int | None, Field(ge=1, description="Read only this many lines at the end.")
        ] = None,
        from_line: Annotated[
            int | None, Field(ge=1, description="Start at a search result's `line`. Give its `meeting` too.")
        ] = None,
        cursor: PageCursor = None,
    ) -> str:
        """Reads what was said in a meeting: by default the one going on now, else the last, else the latest remarks.

        The last page of talk in the room has a `follow_cursor`. Pass it as `cursor` later to get only what is new.
        `going_on` is the id of the meeting that is going on now, if any. Times are local.
        """
        if start := Cursor.read("lines", cursor):
            meeting, from_line, last_lines = start.key[0] or None, start.key[1], None
        view = self._read(
            FollowTalk, meeting=meeting, from_line=from_line, last=last_lines, limit=MOST_ENTRIES + 1
        )
        found = view["meeting"]
        meeting_id = found["id"] if found else _NO_MEETING
        head = {"meeting": found and entries.meeting(found).fields, "going_on": view["going_on"]}
        lines = [entries.line(line, meeting_id) for line in view["lines"]]
        page, following = fill("lines", head, lines, start)
        cursors = {"next_cursor": following}
        if not (following or (found and found["imported_at"])):
            next_line = view["lines"][-1]["id"] + 1 if lines else from_line or 1
            cursors["follow_cursor"] = str(Cursor("lines", (meeting_id, next_line)))
        return reply(head | {"lines": page} | cursors)

    def get_minutes(self, meeting: WhichMeeting = None, cursor: PageCursor = None) -> str:
        """Reads a meeting's minutes as Markdown, by default the last meeting's. It never writes any."""
        if start := Cursor.read("minutes", cursor):
            meeting = start.key[0]
        if meeting in (None, "") and not self._read(ListMeetings, limit=1)["meetings"]:
            return reply({"meeting": None, "minutes": None, "hint": _NONE_YET})
        view = self._read(GetMeeting, meeting="last" if meeting in (None, "") else meeting)
        head, key = {"meeting": entries.meeting(view).fields}, (view["id"], view["minutes_id"])
        if start and start.key != key:
            raise JarvisError(_REWRITTEN, ErrorCode.WRONG_STATE)
        if view["minutes"] is None:
            hint = (
                f"This meeting has no minutes. The user can have them written with `jarvis minutes --meeting {view['id']}`. "
                "get_transcript gives the talk itself."
            )
            return reply(head | {"minutes": None, "hint": hint})
        (piece,), following = fill("minutes", head, [Entry(key, {"text": view["minutes"]})], start)
        return reply(head | {"minutes": piece["text"], "next_cursor": following})

    def list_tasks(
        self,
        meeting: WhichMeeting = None,
        include_done: Annotated[bool, Field(description="Also those that are ticked off.")] = False,
        cursor: PageCursor = None,
    ) -> str:
        """Lists the open tasks in the minutes of one meeting or of all, each with its owner and deadline.

        `due` is in the words of the minutes, and `due_date` is the day that they mean. A meeting without minutes has none.
        """
        start = Cursor.read("tasks", cursor)
        view = self._read(
            TaskPage, meeting=meeting, all=include_done, from_meeting=start and max(0, -start.key[0])
        )
        tasks = map(entries.task, view["tasks"])
        unread = sorted(
            (task for task in tasks if not start or task.key >= start.key), key=lambda task: task.key
        )
        page, following = fill("tasks", {}, unread, start)
        return reply({"tasks": page, "next_cursor": following})

    def search(
        self,
        query: Annotated[
            str, Field(description="A few words as they were spoken, with spaces between: 納期 金曜")
        ],
        day: Day = None,
        cursor: PageCursor = None,
    ) -> str:
        """Finds the lines of talk, and Jarvis's answers and minutes, that have every word of `query`, newest first.

        It matches words, not meaning, so try other words or the meeting's own language if it finds nothing.
        """
        start = Cursor.read("results", cursor)

        def latest(**window: object) -> list[Entry]:
            return [
                entries.match(match) for match in self._read(Search, q=query, day=day, **window)["results"]
            ]

        page, following = fill("results", {}, _newest_first(latest, start), start)
        return reply({"results": page, "next_cursor": following})

    def _read(self, query: type[StoreQuery[Any]], **body: object) -> View:
        """Some clients send an empty text for an argument that they leave out."""
        given = {key: value for key, value in body.items() if value not in (None, "")}
        return self._jarvis.peek(query.from_body(given))


def _newest_first(latest: Callable[..., list[Entry]], start: Cursor | None) -> list[Entry]:
    """More than a page of entries from `start` on, or all that are left. Each key begins with the entry's second.

    `latest` gives the last `limit` before `until`. Those of the cursor's own second may have been read already.
    """
    until, limit = start and _second_after(start), MOST_ENTRIES + 1
    while True:
        found = latest(until=until, limit=(limit := limit * 2))
        unread = [entry for entry in found if not start or entry.key <= start.key]
        if len(found) < limit or len(unread) > MOST_ENTRIES:
            return sorted(unread, key=lambda entry: entry.key, reverse=True)


def _second_after(cursor: Cursor) -> str:
    if not LONG_AGO.timestamp() <= cursor.key[0] < FAR_AHEAD.timestamp():
        raise JarvisError(BAD_CURSOR, ErrorCode.BAD_INPUT)
    return (datetime.fromtimestamp(cursor.key[0], UTC) + timedelta(seconds=1)).isoformat()
