"""What an answer makes of the tasks in earlier minutes: a list that needs no agent, or lines for its prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from jarvis_fsm.core.meetings.finding import going_on
from jarvis_fsm.core.meetings.minutes import minutes_of, title_of
from jarvis_fsm.core.meetings.todos import todos_of
from jarvis_fsm.core.recall.meeting import talk_in
from jarvis_fsm.core.recall.scope import Scope, reach, scope_of
from jarvis_fsm.core.tasks.protocol import Assignment
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.hearing.todos.asking import owners_asked_about
from jarvis_fsm.hearing.todos.people import People
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.todo import Todo, with_its_date
from jarvis_fsm.model.verdict import Kind

_MOST_MEETINGS_NAMED = 5


class EarlierTodos:
    """It has none unless the request is about the tasks of an earlier meeting."""

    def __init__(self, assignment: Assignment[Any]) -> None:
        context, fire = self._context, self._fire = assignment.context, assignment.fire
        self._rules = context.rules.todos.asking
        self._request = request = parse_request(fire.request, context.rules)
        self._asker: str | None = None
        self._may_mean_the_present = False
        self._meetings: list[Meeting] = []  # the latest first
        if request.says(self._rules.words):
            self._meetings = self._meant(request, scope_of(context, fire, request))[::-1]
        self._minutes = minutes_of(context.history, self._meetings)
        if not (fire.about or request.when or request.says(self._rules.still_open)) and not any(
            last.id in self._minutes for last in self._meetings[:1]
        ):
            self._meetings = []  # a bare 「宿題は？」 is first of all about the last meeting
        self._todos = [
            todo
            for meeting in self._meetings
            if meeting.id in self._minutes
            for todo in todos_of(meeting, self._minutes[meeting.id], context.settings)
        ]

    @property
    def span(self) -> TimeSpan | None:
        """Of the meetings meant, if they have any tasks."""
        if not self._todos:
            return None
        first, *others = (meeting.span for meeting in reversed(self._meetings))
        track = first.track if all(span.track == first.track for span in others) else None
        return replace(first, end=max(span.end for span in (first, *others)), track=track)

    def listing(self) -> str | None:
        """The whole answer, in the request's language. None if the request asks for more than a list."""
        if not self._todos or self._may_mean_the_present:
            return None
        rules = self._context.rules
        owners = owners_asked_about(self._request, self._asker, [todo.owner for todo in self._todos], rules)
        if owners is None:
            return None
        people = People(rules.todos.people)
        theirs = [todo for todo in self._todos if not owners or people.includes(todo.owner or "", owners)]
        in_english = self._request.text.isascii()
        still_open = [todo for todo in theirs if not todo.done]
        lists = self._by_meeting(still_open[: self._rules.most_listed])
        notes = (*self._counts(len(still_open), len(theirs) - len(still_open)), *self._gaps())
        return "\n\n".join((*lists, *(note.en if in_english else note.ja for note in notes)))

    def for_prompt(self) -> str:
        """Open ones first, and whole lines only."""
        lines: list[str] = []
        room = self._rules.characters_sent
        meetings = {meeting.id: meeting for meeting in self._meetings}
        for todo in sorted(self._todos, key=lambda todo: todo.done):
            line = f"- [{'x' if todo.done else ' '}] {self._day(meetings[todo.meeting])} {_words(todo)}"
            if (room := room - len(line)) < 0:
                lines.append(f"({len(self._todos) - len(lines)} more are left out.)")
                break
            lines.append(line)
        return "\n".join((self._rules.instructions, *lines)) if lines else ""

    def _meant(self, request: ParsedRequest, scope: Scope) -> list[Meeting]:
        context, rules = self._context, self._context.rules
        is_about_this = request.says(rules.requests.whole_meeting.this_meeting) and not request.when
        if not self._fire.about and (rules.recall.scope == "off" or is_about_this):
            return []
        allowed = self._fire.about or reach(context.settings, scope.asked_at, context.history)
        span = scope.named or allowed
        if span.start >= span.end or isinstance(request.when, timedelta):
            return []
        meetings = [one for one in context.history.meetings.during(span) if one.span.start >= allowed.start]
        present = going_on(context.history, rules, scope.asked_at)
        is_talking = any(line.verdict is Kind.IGNORE for line in scope.latest)
        self._asker = scope.asker
        self._may_mean_the_present = present in meetings or bool(
            is_talking and scope.present and scope.present.overlaps(span)
        )
        if self._may_mean_the_present and not (scope.named or request.says(self._rules.still_open)):
            return []
        return meetings

    def _by_meeting(self, todos: Sequence[Todo]) -> Iterator[str]:
        for meeting in self._meetings:
            if items := [f"- {as_text(_words(todo))}" for todo in todos if todo.meeting == meeting.id]:
                yield "\n".join((f"**{self._name(meeting)}**", "", *items))

    def _counts(self, still_open: int, ticked: int) -> Iterator[Text]:
        if not still_open:
            yield Text("No task in the minutes is still open.", "議事録に未完了のタスクはありません。")
        if (more := still_open - self._rules.most_listed) > 0:
            yield Text(
                f"`jarvis tasks` lists {more} more.", f"ほか {more} 件は `jarvis tasks` で確認できます。"
            )
        if ticked:
            yield Text(f"Already done: {ticked}.", f"完了済み: {ticked} 件")

    def _gaps(self) -> Iterator[Text]:
        """Names the meetings whose tasks the list may lack."""
        if lacking := [meeting for meeting in self._meetings if not self._is_written_up(meeting)]:
            names = ", ".join(map(self._name, lacking[:_MOST_MEETINGS_NAMED]))
            names += " …" * (len(lacking) > _MOST_MEETINGS_NAMED)
            command = f"`jarvis minutes --meeting {lacking[0].id}`"
            yield Text(
                f"Tasks may be missing from meetings with no full minutes ({len(lacking)}): {names}. {command} writes them.",
                f"議事録がないか一部だけの会議（{len(lacking)} 件）は、タスクが漏れているかもしれません: {names}。{command} で作れます。",
            )

    def _is_written_up(self, meeting: Meeting) -> bool:
        """A few stray remarks before or after the minutes do not count."""
        minutes, span = self._minutes.get(meeting.id), meeting.span
        if minutes is None or minutes.problem or minutes.covered is None:
            return False
        outside = (replace(span, end=minutes.covered.start), replace(span, start=minutes.covered.end))
        unread = sum(len(talk_in(self._context, part)) for part in outside)
        return unread < self._context.rules.briefing.fewest_lines

    def _name(self, meeting: Meeting) -> str:
        title, day = (
            title_of(meeting, self._minutes.get(meeting.id), self._context.settings),
            self._day(meeting),
        )
        return as_text(title if day in title else f"{day} {title}")

    def _day(self, meeting: Meeting) -> str:
        return self._context.settings.day_of(meeting.span.start).isoformat()


def _words(todo: Todo) -> str:
    due = todo.due and with_its_date(todo.due, todo.due_date)
    return "".join((f"{todo.owner}: " if todo.owner else "", todo.text, f" ({due})" if due else ""))
