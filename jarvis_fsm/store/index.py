"""The full-text index of lines and answers.

A row's id is its time in seconds, then part of the line's or fire's id, then a bit that is set for an answer.
FTS5 walks ids in order, so "newest first" and "last week" both cost nothing extra.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Account, FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.store.rows import on_track

_ID_BITS = 24
_PAGE = 200


def add_line(connection: sqlite3.Connection, line: Line) -> None:
    said = line.utterance
    _put(connection, _row(said.start, line.id * 2), line.id, f"{said.text} {said.speaker or ''}")


def update_fire(connection: sqlite3.Connection, fire: Fire) -> None:
    """Only an agent's answer that stands is in the index."""
    if fire.is_instant:
        return
    row = _row(fire.heard_at, fire.id * 2 + 1)
    if fire.state is FireState.POSTED and fire.account is not Account.DRY_RUN and not fire.forgotten:
        _put(connection, row, fire.id, f"{fire.request} {fire.answer}")
    elif fire.forgotten or fire.state is FireState.RETRACTED:
        connection.execute("DELETE FROM words WHERE rowid = ?", (row,))


def erase_lines(connection: sqlite3.Connection, start: float, end: float, track: int | None = None) -> None:
    """Call it before the lines themselves go."""
    rows = f"(CAST(spoken_at AS INTEGER) << {_ID_BITS}) + id * 2 % (1 << {_ID_BITS})"
    lines = f"lines WHERE spoken_at >= ? AND spoken_at < ? {on_track(track)}"
    connection.execute(f"DELETE FROM words WHERE rowid IN (SELECT {rows} FROM {lines})", (start, end))


def purge(connection: sqlite3.Connection) -> None:
    """A deleted row's terms stay in the index until its segments are merged."""
    connection.execute("INSERT INTO words (words) VALUES ('optimize')")


def find(
    connection: sqlite3.Connection, words: Sequence[Sequence[str]], span: TimeSpan, limit: int
) -> list[int]:
    return [row for row, _ in _matches(connection, words, span, limit)]


def find_all(
    connection: sqlite3.Connection, words: Sequence[Sequence[str]], span: TimeSpan, below: int | None
) -> Iterator[int]:
    """Every row, newest first, or those that come after the row `below`. They are read as they are taken."""
    while page := [row for row, _ in _matches(connection, words, span, _PAGE, below)]:
        yield from page
        below = page[-1]


def lines_with(connection: sqlite3.Connection, words: Sequence[str], span: TimeSpan, limit: int) -> list[int]:
    return [source for row, source in _matches(connection, [words], span, limit) if not row % 2]


def _matches(
    connection: sqlite3.Connection,
    words: Sequence[Sequence[str]],
    span: TimeSpan,
    limit: int,
    below: int | None = None,
) -> list[tuple[int, int]]:
    """Each row that holds one of every group of words, with the id of its line or fire. The span is widened to whole seconds."""
    groups = [" OR ".join(filter(None, map(_expression, group))) for group in words]
    if not (groups and all(groups)):
        return []
    last_second = span.end - timedelta(microseconds=1)
    first, last = _row(span.start, 0), _row(last_second, (1 << _ID_BITS) - 1)
    if below is not None:
        last = min(last, below - 1)
    return connection.execute(
        "SELECT rowid, source FROM words WHERE words MATCH ? AND rowid >= ? AND rowid <= ? ORDER BY rowid DESC LIMIT ?",
        (" AND ".join(f"({group})" for group in groups), first, last, limit),
    ).fetchall()


def source_of(connection: sqlite3.Connection, row: int) -> tuple[bool, int]:
    """Whether it is an answer, and its fire's or line's id."""
    return bool(row % 2), connection.execute("SELECT source FROM words WHERE rowid = ?", (row,)).fetchone()[0]


def _expression(word: str) -> str:
    """Terms are letters and digits alone, so nothing that a user types can be query syntax."""
    star = "*" * word.endswith("*")
    from jarvis_fsm.hearing.terms import spellings  # slow to import

    each = (" AND ".join(f'"{phrase}"' for phrase in phrases) for phrases in spellings(word))
    return " OR ".join(f"({terms}{star})" for terms in each)


def index_terms(text: str) -> str:
    from jarvis_fsm.hearing import terms  # slow to import

    return terms.index_terms(text)


def _row(at: datetime, number: int) -> int:
    return (int(at.timestamp()) << _ID_BITS) + number % (1 << _ID_BITS)


def _put(connection: sqlite3.Connection, row: int, source: int, text: str) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO words (rowid, terms, source) VALUES (?, ?, ?)",
        (row, index_terms(text), source),
    )
