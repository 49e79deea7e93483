"""Erased talk lives on in the index, in free space and in the write-ahead log, until each is written anew.

The store remembers which step is owed, so a crash loses none and a reader in the way repeats only the last.
"""

import json
import sqlite3

from jarvis_fsm.model.text import Text
from jarvis_fsm.store import index
from jarvis_fsm.store.database import WriteError, writing

_KEY = "remnants"
_IN_PAGES, _IN_LOG = map(json.dumps, ("pages", "log"))


class ReaderInTheWayError(WriteError):
    def __init__(self) -> None:
        super().__init__("another program is reading it")
        self.text = Text(
            "The talk is erased, but the store's file keeps traces of it while another program is reading that file. Close that program.",
            "会話は消去しましたが、別のプログラムがストアを読んでいる間はファイルに痕跡が残ります。そのプログラムを閉じてください。",
        )


def note(connection: sqlite3.Connection) -> None:
    """Call it in a transaction."""
    _set(connection, _IN_PAGES)


def remain(connection: sqlite3.Connection) -> bool:
    return _where(connection) is not None


def clear(connection: sqlite3.Connection) -> None:
    """Takes seconds on a year of talk, during which nobody else can write. Raises `WriteError`."""
    with writing():
        if _where(connection) == _IN_PAGES:
            with connection:
                index.purge(connection)
            connection.execute("VACUUM")
            with connection:
                _set(connection, _IN_LOG)
        if remain(connection):
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise ReaderInTheWayError
            with connection:
                connection.execute("DELETE FROM state WHERE key = ?", (_KEY,))


def _where(connection: sqlite3.Connection) -> str | None:
    row = connection.execute("SELECT data FROM state WHERE key = ?", (_KEY,)).fetchone()
    return row[0] if row else None


def _set(connection: sqlite3.Connection, where: str) -> None:
    connection.execute("INSERT OR REPLACE INTO state (key, data) VALUES (?, ?)", (_KEY, where))
