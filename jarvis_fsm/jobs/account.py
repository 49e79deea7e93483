"""A job's own tokens for the day, kept in its own SQLite file. They never count against a mode's cap."""

import sqlite3
from datetime import UTC, datetime

from jarvis_fsm.model.config import Settings

CHARGES = "CREATE TABLE charges (id INTEGER PRIMARY KEY, at REAL NOT NULL, tokens INTEGER NOT NULL); CREATE INDEX charges_by_time ON charges (at);"


class JobBudget:
    def __init__(self, connection: sqlite3.Connection, settings: Settings, cap: int) -> None:
        self._connection, self._settings, self.cap = connection, settings, cap

    @property
    def spent(self) -> int:
        midnight = self._settings.span_of(self._settings.day_of(datetime.now(UTC)))[0]
        return int(
            self._connection.execute(
                "SELECT total(tokens) FROM charges WHERE at >= ?", (midnight.timestamp(),)
            ).fetchone()[0]
        )

    def reserve(self, tokens: int) -> int | None:
        """The charge's id, or None if there is no room. A run that is never settled keeps its reservation."""
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            if self.spent + tokens > self.cap:
                return None
            row = (datetime.now(UTC).timestamp(), tokens)
            return self._connection.execute("INSERT INTO charges (at, tokens) VALUES (?, ?)", row).lastrowid

    def settle(self, charge: int, tokens: int) -> None:
        with self._connection:
            self._connection.execute("UPDATE charges SET tokens = ? WHERE id = ?", (tokens, charge))
