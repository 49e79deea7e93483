"""The meeting as text: where it begins, and its talk with any finished parts of its minutes standing in for lines."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import Part, TimeSpan
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.verdict import Kind

Piece = Line | Part

_INSTANT = timedelta(milliseconds=1)
_PAGE = 200


def last_meeting(context: Context, until: datetime) -> TimeSpan | None:
    """The talk since the last gap. Calls do not count as talk, so asking a while after a meeting still finds it."""
    gap, lines = timedelta(minutes=context.rules.tasks.meeting_gap_minutes), _lines_back(context, until)
    last = next((line.utterance for line in lines if line.verdict is Kind.IGNORE), None)
    if last is None:
        return None
    start = last.start
    for line in lines:
        if start - line.utterance.end >= gap:
            break
        start = min(start, line.utterance.start)
    return TimeSpan(start, last.start + _INSTANT)


def present_talk(context: Context, fire: Fire) -> list[Line]:
    """The latest lines before a call, newest first, as far back as the last gap."""
    call = context.history.line(fire.line_id) if fire.line_id else None
    since = call.utterance.start if call else fire.spoken_at
    lines: list[Line] = []
    gap = timedelta(minutes=context.rules.tasks.meeting_gap_minutes)
    for line in context.history.lines_before(since, context.rules.modes.prompt.talk_characters, fire.line_id):
        if since - line.utterance.end >= gap:
            break
        since, lines = line.utterance.start, [*lines, line]
    return lines


def _lines_back(context: Context, until: datetime) -> Iterator[Line]:
    line_id = None
    while page := context.history.lines_before(until, _PAGE, line_id):
        yield from page
        until, line_id = page[-1].utterance.start, page[-1].id


def talk_in(context: Context, span: TimeSpan) -> list[Line]:
    lines = context.history.lines_between(span.start, span.end)
    return [line for line in lines if line.verdict in (Kind.IGNORE, Kind.FIRE)]


def with_parts(context: Context, lines: Sequence[Line], account: Account) -> list[Piece]:
    """Wherever finished parts begin, the longest replaces its lines."""
    if not lines:
        return []
    fresh = [effect for effect in context.effects if isinstance(effect, Part) and effect.account is account]
    parts = [*context.history.parts_within(span_of(lines), account), *fresh]
    places = {line.id: place for place, line in enumerate(lines)}
    usable = (part for part in parts if part.first_line_id in places and part.last_line_id in places)
    longest = {
        part.first_line_id: part for part in sorted(usable, key=lambda part: places[part.last_line_id])
    }
    pieces: list[Piece] = []
    place = 0
    while place < len(lines):
        pieces.append(longest.get(lines[place].id, lines[place]))
        place = max(place, places[ids_of(pieces[-1])[1]]) + 1
    return pieces


def ids_of(piece: Piece) -> tuple[int, int]:
    return (piece.first_line_id, piece.last_line_id) if isinstance(piece, Part) else (piece.id, piece.id)


def span_of(pieces: Sequence[Piece]) -> TimeSpan:
    """By when each line began, as erasing and `talk_in` go."""
    spans = [
        piece.span
        if isinstance(piece, Part)
        else TimeSpan(piece.utterance.start, piece.utterance.start + _INSTANT)
        for piece in pieces
    ]
    return TimeSpan(min(span.start for span in spans), max(span.end for span in spans))


def written(settings: Settings, piece: Piece) -> str:
    if isinstance(piece, Line):
        return piece.utterance.labelled
    start, end = (at.astimezone(settings.zone) for at in (piece.span.start, piece.span.end))
    return f"(notes on {start:%H:%M}-{end:%H:%M})\n{piece.text}"


def tokens_of(settings: Settings, piece: Piece) -> int:
    return estimate_tokens(written(settings, piece) + "\n", settings.rules.modes.prompt)
