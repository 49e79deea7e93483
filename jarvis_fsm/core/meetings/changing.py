"""What a person does to a meeting, and what erasing talk leaves of one."""

from collections.abc import Sequence, Set
from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import DropMeeting, RelabelLines
from jarvis_fsm.core.meetings.finding import TICK, find_meeting, going_on
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import Meeting, MeetingRef
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import TYPED, Utterance
from jarvis_fsm.model.text import JarvisError, Text


def require_meeting(context: Context, wanted: MeetingRef) -> Meeting | None:
    """Refuses the request when there is no such meeting."""
    try:
        return find_meeting(context.history, wanted)
    except JarvisError as error:
        context.refuse(error.text, ErrorCode.NOT_FOUND)
        return None


def rename_speaker(context: Context, meeting: Meeting, old: str, new: str) -> None:
    """Giving two speakers the same name makes them one."""
    speakers = context.history.meetings.attendance(meeting.span).speakers
    alike = [name for name in speakers if name.casefold() == old.casefold()]
    if not alike:
        known = ", ".join(speakers)
        context.refuse(
            Text(
                f"Meeting {meeting.id} has no speaker “{old}”. Its speakers: {known or 'none'}.",
                f"会議 {meeting.id} に話者「{old}」はいません（話者: {known or 'なし'}）。",
            ),
            ErrorCode.NOT_FOUND,
        )
        return
    old = old if old in alike else alike[0]
    renamed = {label: new if name == old else name for label, name in meeting.renamed.items()}
    context.emit(replace(meeting, renamed={old: new} | renamed))
    context.emit(RelabelLines(meeting.span, old, new))


def with_given_name(context: Context, said: Utterance) -> Utterance:
    """A name given to a speaker holds for the rest of that meeting."""
    if said.speaker and (meeting := going_on(context.history, context.rules, said.start)):
        return replace(said, speaker=meeting.renamed.get(said.speaker, said.speaker))
    return said


def trim_meetings(context: Context, erased: Sequence[TimeSpan], line_ids: Set[int]) -> None:
    """Shorten each meeting to the talk that is left of it, and drop one that has none."""
    history = context.history
    touched = {meeting.id: meeting for span in erased for meeting in history.meetings.during(span)}
    for meeting in touched.values():
        span = meeting.span
        left = [
            line.utterance
            for line in history.lines_between(span.start, span.end, track=span.track)
            if line.utterance.source != TYPED and line.id not in line_ids
        ]
        context.emit(around(meeting, left) if left else DropMeeting(meeting.id))


def around(meeting: Meeting, talk: Sequence[Utterance]) -> Meeting:
    """The meeting, with the times of this talk."""
    starts = [said.start for said in talk]
    span = replace(meeting.span, start=min(starts), end=max(starts) + TICK)
    return replace(meeting, span=span, ended_at=max(said.end for said in talk))
