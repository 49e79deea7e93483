"""The schema, as the list of steps that build it. `PRAGMA user_version` counts the steps applied.

A released step is never edited; a change is a new step. Times are epoch seconds. `data` holds the
model's type as JSON, and the other columns are copies of the fields that queries need.
"""

import sqlite3
from collections.abc import Sequence

MIGRATIONS = (
    """
    CREATE TABLE state (key TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE lines (id INTEGER PRIMARY KEY, spoken_at REAL NOT NULL, data TEXT NOT NULL);
    CREATE INDEX lines_by_time ON lines (spoken_at);

    CREATE TABLE fires (
        id INTEGER PRIMARY KEY, heard_at REAL NOT NULL, state TEXT NOT NULL, open INTEGER NOT NULL,
        forgotten INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX remembered_fires ON fires (id) WHERE NOT forgotten;
    CREATE INDEX fires_by_time ON fires (heard_at);
    CREATE INDEX retracted_fires ON fires (id) WHERE state = 'retracted' AND NOT forgotten;
    CREATE INDEX open_fires ON fires (id) WHERE open;

    CREATE TABLE charges (
        id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, account TEXT NOT NULL, mode TEXT NOT NULL,
        tokens INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX charges_by_time ON charges (account, at);

    CREATE TABLE lessons (id INTEGER PRIMARY KEY, data TEXT NOT NULL);

    -- One row for each quarter of an hour, the largest step that every time zone's midnight falls on.
    CREATE TABLE attention (at INTEGER PRIMARY KEY, listened_seconds REAL NOT NULL, deaf_seconds REAL NOT NULL);

    -- Only a record that holds talk has a spoken_at.
    CREATE TABLE log (id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, spoken_at REAL, data TEXT NOT NULL);
    CREATE INDEX spoken_log ON log (spoken_at) WHERE spoken_at IS NOT NULL;

    CREATE VIRTUAL TABLE words USING fts5 (terms, source UNINDEXED, tokenize = 'porter ascii', columnsize = 0);

    CREATE TABLE parts (started_at REAL NOT NULL, ended_at REAL NOT NULL, account TEXT NOT NULL, data TEXT NOT NULL);

    -- The hours from which talk has been erased, until the exports and the file's free pages have lost it too.
    CREATE TABLE erased (at INTEGER PRIMARY KEY);
    """,
)
VERSION = len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, steps: Sequence[str] = MIGRATIONS) -> None:
    """Each step commits together with its version number, or not at all."""
    for version in range(version_of(connection), len(steps)):
        connection.executescript(
            f"BEGIN IMMEDIATE; {steps[version]}; PRAGMA user_version = {version + 1}; COMMIT;"
        )
