"""Putting the room's talk into meetings, as it is heard. A gap or meeting mode parts one meeting from the next."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Transitioned
from jarvis_fsm.core.meetings.finding import LONGEST_MEETING, TICK, gap_of, going_on
from jarvis_fsm.core.recall.meeting import is_meeting, until_gap
from jarvis_fsm.model.meeting import Boundary, Meeting
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import BudgetState, Mode
from jarvis_fsm.model.talk import TYPED, Line, Utterance
from jarvis_fsm.model.verdict import Kind

_SEARCHED_LINES = 50  # for stray remarks, and the calls among them
_GREETING = timedelta(minutes=1)
_BY_A_PERSON = ("voice", "chosen")  # a notice's button is pressed in the middle of a meeting


class Grouping:
    def __init__(self, context: Context) -> None:
        self._context = context

    def review(self) -> None:
        """Take in the line and the change of mode that the event in hand has brought, if any."""
        effects = self._context.effects
        line = next((one for one in effects if isinstance(one, Line) and one.track == ROOM), None)
        boundary = self._boundary(line.utterance.start if line else self._context.now)
        if boundary:
            self._context.emit(boundary)
        if line and line.utterance.source != TYPED and not (boundary and boundary.begins):
            self._place(line)

    def _boundary(self, at: datetime) -> Boundary | None:
        """The words that begin meeting mode come after their boundary, and those that end it come before."""
        steps = [effect for effect in self._context.effects if isinstance(effect, Transitioned)]
        wanted_tokens = any(step.source in (BudgetState.WARNING, BudgetState.EXHAUSTED) for step in steps)
        for step in steps:
            if step.machine == "mode" and step.reason in _BY_A_PERSON and step.source is not step.dest:
                if step.dest is Mode.STANDBY:
                    return Boundary(at, begins=False)
                if (step.source, step.dest) == (Mode.STANDBY, Mode.MEETING) and not wanted_tokens:
                    return Boundary(self._before_the_greeting(at) - TICK, begins=True)
        return None

    def _before_the_greeting(self, at: datetime) -> datetime:
        """「では始めましょう」, said just before meeting mode was chosen, opens the meeting unless it is part of another."""
        context = self._context
        if going_on(context.history, context.rules, at):
            return at
        earlier = context.history.meetings.boundaries(at - _GREETING, at)
        return earlier[-1].at + 2 * TICK if earlier else at - _GREETING

    def _place(self, line: Line) -> None:
        context, said = self._context, line.utterance
        if meeting := going_on(context.history, context.rules, said.start) or self._just_after(said):
            start, end = min(meeting.span.start, said.start), max(meeting.span.end, said.start + TICK)
            wider = replace(
                meeting, span=TimeSpan(start, end, ROOM), ended_at=max(meeting.ended_at, said.end)
            )
            if wider != meeting:
                context.emit(wider)
        elif line.verdict is Kind.IGNORE:
            self._begin_if_enough(line)

    def _just_after(self, said: Utterance) -> Meeting | None:
        """The meeting that these words lead up to, when they arrive later than its first lines did."""
        meetings = self._context.history.meetings
        soon = meetings.during(TimeSpan(said.start, said.end + gap_of(self._context.rules), ROOM))
        later = next((meeting for meeting in soon if meeting.span.start > said.start), None)
        return later if later and not meetings.boundaries(said.start, later.span.start) else None

    def _begin_if_enough(self, line: Line) -> None:
        """Stray remarks become a meeting once there are enough of them, or at once after meeting mode has begun."""
        context, said, meetings = self._context, line.utterance, self._context.history.meetings
        boundaries = meetings.boundaries(said.start - LONGEST_MEETING, said.start)[-1:]
        floors = (
            *(boundary.at + TICK for boundary in boundaries),
            *(meeting.span.end for meeting in meetings.latest(1, said.start, ROOM)),
        )
        before = context.history.lines_before(said.start, _SEARCHED_LINES, track=ROOM)
        unplaced = takewhile(lambda one: all(one.utterance.start >= floor for floor in floors), before)
        run = [
            line,
            *(one for one in until_gap(context, unplaced, said.start) if one.utterance.source != TYPED),
        ]
        first = run[-1].utterance
        was_begun = any(one.begins and first.start - one.at < gap_of(context.rules) for one in boundaries)
        if was_begun or is_meeting(context, [one for one in run if one.verdict is Kind.IGNORE]):
            span = TimeSpan(first.start, said.start + TICK, ROOM)
            context.emit(Meeting(meetings.last_id() + 1, span, said.end, said.source))
