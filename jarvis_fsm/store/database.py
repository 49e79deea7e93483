"""Opening the database, and refusing one that cannot be trusted."""

import sqlite3
from contextlib import closing
from pathlib import Path

from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.migrations import VERSION, migrate, version_of


def open_scratch() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    migrate(connection)
    return connection


def open_for_writing(path: Path) -> sqlite3.Connection:
    """The caller holds the home's lock."""
    if not path.exists():
        path.touch(mode=0o600)
    connection = _open(path)
    connection.execute("PRAGMA journal_mode = WAL")
    # A reservation must be on disk before its agent starts, even if the power goes.
    connection.execute("PRAGMA synchronous = FULL")
    migrate(connection)
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Needs no lock. A store that awaits migration is migrated in a copy."""
    if not path.exists():
        return open_scratch()
    connection = _open(path)
    if version_of(connection) < VERSION:
        with closing(connection) as original:
            connection = sqlite3.connect(":memory:")
            original.backup(connection)
        migrate(connection)
    connection.execute("PRAGMA query_only = ON")
    return connection


def _open(path: Path) -> sqlite3.Connection:
    try:
        connection = sqlite3.connect(path)
        version = version_of(connection)
    except sqlite3.Error as error:
        raise JarvisError(
            Text(
                f"Cannot open the store {path}: {error}. Move it aside to start afresh.",
                f"ストア {path} を開けません: {error}。別の場所へ移すと新しく始められます。",
            )
        ) from None
    if version > VERSION:
        connection.close()
        raise JarvisError(
            Text(
                f"The store {path} was written by a newer Jarvis (schema {version}). Upgrade Jarvis.",
                f"ストア {path} は新しい Jarvis が書いたものです（スキーマ {version}）。Jarvis を更新してください。",
            )
        )
    return connection
