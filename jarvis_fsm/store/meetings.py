"""The stored meetings, as the core's `MeetingHistory`."""

import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime

from jarvis_fsm.model.meeting import Attendance, Boundary, Meeting, TalkTime
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.talk import TYPED
from jarvis_fsm.store.rows import on_track, put, select

_IN_ORDER = "ORDER BY started_at, id"
_PAGE = 64


class StoredMeetings:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def save(self, meeting: Meeting) -> None:
        span = meeting.span
        put(
            self._connection,
            "meetings",
            meeting,
            id=meeting.id,
            track=span.track,
            started_at=span.start.timestamp(),
            ended_at=max(span.end, meeting.ended_at).timestamp(),
            digest=meeting.digest or None,
            unfinished=meeting.unfinished,
        )

    def drop(self, meeting_id: int) -> None:
        self._connection.execute("DELETE FROM meetings WHERE id = ?", (meeting_id,))

    def add_boundary(self, boundary: Boundary) -> None:
        self._connection.execute(
            "INSERT INTO boundaries VALUES (?, ?)", (boundary.at.timestamp(), boundary.begins)
        )

    def all(self) -> list[Meeting]:
        return self._select(_IN_ORDER)

    def get(self, meeting_id: int) -> Meeting | None:
        return next(iter(self._select("WHERE id = ?", meeting_id)), None)

    def latest(self, limit: int, until: datetime | None = None, track: int | None = None) -> list[Meeting]:
        where = f"WHERE started_at <= ? {on_track(track)} ORDER BY started_at DESC, id DESC LIMIT ?"
        return self._select(where, until.timestamp() if until else float("inf"), limit)[::-1]

    def back_from(self, start: datetime, meeting_id: int = 0) -> Iterator[Meeting]:
        """Those that began before `start`, or then and with a lower id, the latest first. They are read as they are taken."""
        where = "WHERE (started_at, id) < (?, ?) ORDER BY started_at DESC, id DESC LIMIT ?"
        while page := self._select(where, start.timestamp(), meeting_id, _PAGE):
            yield from page
            start, meeting_id = page[-1].span.start, page[-1].id

    def during(self, span: TimeSpan) -> list[Meeting]:
        """The unary plus picks the index of ends, by which the latest meetings are found at once."""
        where = f"WHERE +started_at < ? AND ended_at > ? {on_track(span.track)} ORDER BY +started_at, id"
        return self._select(where, span.end.timestamp(), span.start.timestamp())

    def imported(self) -> list[Meeting]:
        return self._select(f"WHERE track != {ROOM} {_IN_ORDER}")

    def unfinished(self) -> list[Meeting]:
        return select(self._connection, Meeting, "meetings WHERE unfinished")

    def first_import(self) -> datetime | None:
        first = self._select(f"WHERE track != {ROOM} {_IN_ORDER} LIMIT 1")
        return first[0].span.start if first else None

    def with_digest(self, digest: str) -> Meeting | None:
        return next(iter(self._select("WHERE digest = ?", digest)), None)

    def last_id(self) -> int:
        query = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'meetings'"
        return int(self._connection.execute(query).fetchone()[0])

    def attendance(self, span: TimeSpan) -> Attendance:
        counts = self._connection.execute(
            f"""SELECT speaker, count(*) FROM lines WHERE spoken_at >= ? AND spoken_at < ? {on_track(span.track)}
            GROUP BY speaker ORDER BY min(spoken_at), min(id)""",
            (span.start.timestamp(), span.end.timestamp()),
        ).fetchall()
        return Attendance(sum(count for _, count in counts), tuple(name for name, _ in counts if name))

    def talk_time(self, span: TimeSpan) -> list[TalkTime]:
        """The longest first. What was typed to Jarvis is not talk."""
        rows = self._connection.execute(
            f"""SELECT speaker, round(total(max(0,
                julianday(json_extract(data, '$.utterance.end')) - julianday(spoken_at, 'unixepoch')
            )) * 86400, 1) AS seconds, count(*) AS lines
            FROM lines WHERE spoken_at >= ? AND spoken_at < ? {on_track(span.track)}
                AND json_extract(data, '$.utterance.source') != ?
            GROUP BY speaker ORDER BY seconds DESC, lines DESC, min(spoken_at)""",
            (span.start.timestamp(), span.end.timestamp(), TYPED),
        )
        return [TalkTime(*row) for row in rows]

    def boundaries(self, start: datetime, end: datetime) -> list[Boundary]:
        rows = self._connection.execute(
            "SELECT at, begins FROM boundaries WHERE at >= ? AND at < ? ORDER BY at",
            (start.timestamp(), end.timestamp()),
        )
        return [Boundary(datetime.fromtimestamp(at, UTC), bool(begins)) for at, begins in rows]

    def _select(self, where: str, *parameters: object) -> list[Meeting]:
        return select(
            self._connection, Meeting, f"(SELECT * FROM meetings WHERE NOT unfinished) {where}", *parameters
        )
