"""The store's record of the notes that have been written."""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from jarvis_fsm.core.effects import Erase, ForgetNotes
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.note import Care, Note
from jarvis_fsm.store.database import writing
from jarvis_fsm.store.rows import on_track, put, select


class NoteRecords:
    """Lists come in the order that the notes were made. `save` and `drop` commit, and raise `WriteError`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def all(self) -> list[Note]:
        return self._select("true")

    def of_meeting(self, meeting_id: int) -> list[Note]:
        return self._select("meeting_id = ?", meeting_id)

    def forgotten(self) -> list[Note]:
        return self._select("json_extract(data, '$.care') IN (?, ?)", Care.FORGET, Care.RETRY)

    def paths(self) -> set[str]:
        return {
            path for (path,) in self._connection.execute("SELECT json_extract(data, '$.path') FROM notes")
        }

    def next_id(self) -> int:
        return int(self._connection.execute("SELECT ifnull(max(id), 0) + 1 FROM notes").fetchone()[0])

    def save(self, note: Note) -> None:
        with writing(), self._connection:
            self._put(note)

    def drop(self, note: Note) -> None:
        with writing(), self._connection:
            self._connection.execute("DELETE FROM notes WHERE id = ?", (note.id,))
            if note.care in (Care.FORGET, Care.RETRY):  # its title must leave the write-ahead log too
                hour = int(note.span.start.timestamp()) // 3600 * 3600
                self._connection.execute("INSERT OR IGNORE INTO erased VALUES (?)", (hour,))

    def mark_erased(self, effects: Iterable[object]) -> None:
        """Mark the notes of the talk that these effects erased, in the same transaction, so that no crash parts the two."""
        erasing = None
        for effect in effects:
            match effect:
                case Erase():
                    erasing = effect
                    self._mark(self._reached_by(effect), expired=effect.expired)
                case Fire(forgotten=True) if erasing:
                    made_from_it = self._select("minutes_id = ?", effect.id)
                    self._mark(made_from_it, expired=erasing.expired)
                case ForgetNotes(meeting_id):
                    self._mark(self.of_meeting(meeting_id), expired=False)

    def _reached_by(self, erase: Erase) -> list[Note]:
        """Forgetting a part of a meeting may leave its minutes standing, and then their note stays too."""
        where = f"started_at < ? AND ended_at > ? {on_track(erase.track)}"
        if not erase.expired:
            where += " AND (SELECT forgotten FROM fires WHERE fires.id = minutes_id)"
        return self._select(where, erase.end.timestamp(), erase.start.timestamp())

    def _mark(self, notes: Iterable[Note], *, expired: bool) -> None:
        for note in notes:
            if not expired:
                self._put(replace(note, care=Care.FORGET))
            elif note.care is Care.FOLLOW:
                self._put(replace(note, care=Care.KEEP))

    def _put(self, note: Note) -> None:
        put(
            self._connection,
            "notes",
            note,
            id=note.id,
            meeting_id=note.meeting_id,
            minutes_id=note.minutes_id,
            track=note.span.track,
            started_at=note.span.start.timestamp(),
            ended_at=note.span.end.timestamp(),
        )

    def _select(self, where: str, *parameters: object) -> list[Note]:
        return select(self._connection, Note, f"notes WHERE {where} ORDER BY id", *parameters)
