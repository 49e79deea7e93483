"""A long meeting in stretches, each short enough for one run, and the notes that stand in for them once read."""

from collections.abc import Sequence
from itertools import pairwise

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.meetings.finding import gap_of
from jarvis_fsm.core.recall.meeting import Piece, ids_of, span_of, talk_in
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.core.recall.wording import timed_rows
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Line

_DATE_TOKENS = 7  # of the time that opens a stretch


def with_parts(
    context: Context, lines: Sequence[Line], account: Account, fire_id: int | None = None
) -> list[Piece]:
    """The lines, with kept notes in place of those that have any. Where several notes begin, the longest is used."""
    if not lines:
        return []
    fresh = [effect for effect in context.effects if isinstance(effect, Part) and effect.account is account]
    places = {line.id: place for place, line in enumerate(lines)}

    def length(part: Part) -> int:
        """0 for notes that cannot be used: a line has gone or come since, or they were cut for another fire."""
        if not (
            part.first_line_id in places and part.last_line_id in places and part.cut_for in (None, fire_id)
        ):
            return 0
        count = places[part.last_line_id] - places[part.first_line_id] + 1
        return count if part.lines in (0, count) else 0

    parts = sorted((*context.history.parts_within(span_of(lines), account), *fresh), key=length)
    longest = {part.first_line_id: part for part in parts if length(part) > 0}
    pieces: list[Piece] = []
    place = 0
    while place < len(lines):
        pieces.append(longest.get(lines[place].id, lines[place]))
        place = places[ids_of(pieces[-1])[1]] + 1
    return pieces


def lines_of(context: Context, stretch: Part) -> list[Line]:
    """Lines that began in the same instant as a stretch's first or last may belong to the stretch beside it."""
    lines = talk_in(context, stretch.span)
    ids = [line.id for line in lines]
    first = ids.index(stretch.first_line_id) if stretch.first_line_id in ids else 0
    last = ids.index(stretch.last_line_id) if stretch.last_line_id in ids else len(ids)
    return lines[first : last + 1]


def stretches(settings: Settings, pieces: Sequence[Piece], room: int, account: Account) -> list[Part]:
    """What to read next, so that these pieces come to less: the lines that have no notes, or else notes to merge."""
    if runs := _unread_runs(settings, pieces):
        batches = [batch for run in runs for batch in _batches(settings, run, room, fewest=1)]
    else:
        batches = [batch for batch in _batches(settings, pieces, room, fewest=2) if len(batch) > 1]
    return [
        Part(ids_of(batch[0])[0], ids_of(batch[-1])[1], span_of(batch), account, lines=_line_count(batch))
        for batch in batches
    ]


def _unread_runs(settings: Settings, pieces: Sequence[Piece]) -> list[list[Line]]:
    """The lines that have no notes. A run stops at a gap, so that each meeting's notes serve that meeting alone too."""
    runs: list[list[Line]] = []
    for before, piece in pairwise((None, *pieces)):
        if isinstance(piece, Line):
            if not isinstance(before, Line) or piece.utterance.start - before.utterance.end >= gap_of(
                settings.rules
            ):
                runs.append([])
            runs[-1].append(piece)
    return runs


def _line_count(pieces: Sequence[Piece]) -> int:
    """As `with_parts` will count them. Counted from the store, other talk in their time would have it read them for ever."""
    counts = [piece.lines if isinstance(piece, Part) else 1 for piece in pieces]
    return sum(counts) if all(counts) else 0


def _batches(settings: Settings, pieces: Sequence[Piece], room: int, fewest: int) -> list[list[Piece]]:
    batches: list[list[Piece]] = [[]]
    used = _DATE_TOKENS
    for piece, row in zip(pieces, timed_rows(settings, pieces), strict=True):
        tokens = estimate_tokens(row + "\n", settings.rules.modes.prompt)
        if used + tokens > room and len(batches[-1]) >= fewest:
            batches.append([])
            used = _DATE_TOKENS
        batches[-1].append(piece)
        used += tokens
    return batches
