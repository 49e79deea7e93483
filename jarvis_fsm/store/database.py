"""Opening the database, and refusing one that cannot be trusted."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.migrations import MIGRATIONS, VERSION, migrate, version_of

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PASSING = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_BUSY,
)


class WriteError(JarvisError):
    """Nothing was changed, and the same write may work later."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            Text(
                f"Cannot write the store: {cause}. If the disk is full, free some space.",
                f"ストアに書き込めません: {cause}。ディスクがいっぱいなら空きを作ってください。",
            ),
            ErrorCode.CANNOT_WRITE,
        )


class DamagedError(JarvisError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            Text(
                f"The store {path} is damaged: {cause}. The next `jarvis run` sets it aside and starts afresh.",
                f"ストア {path} が壊れています: {cause}。次の `jarvis run` で退避し、新しく始めます。",
            ),
            ErrorCode.STORE_DAMAGED,
        )


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if _code(error) in _PASSING:
            raise WriteError(str(error)) from None
        raise


def check(path: Path, seconds: float = float("inf")) -> None:
    """Read every page, or as many as `seconds` allow. Raises `DamagedError`, or `JarvisError` for a newer store."""
    if not path.exists():
        return
    give_up = time.monotonic() + seconds
    with closing(_open(path, read_only=True)) as connection:
        connection.set_progress_handler(lambda: time.monotonic() > give_up, 1000)
        try:
            (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            finding = str(error) if _code(error) in _DAMAGE else "ok"
    if finding != "ok":
        raise DamagedError(path, " ".join(finding.split()))


def open_scratch() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    migrate(connection)
    return connection


def open_for_writing(path: Path, steps: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """For the main store, the caller holds the home's lock. An optional job gives the `steps` of its own file."""
    if not path.exists():
        path.touch(mode=0o600)
    connection = _open(path, newest=len(steps))
    connection.execute("PRAGMA journal_mode = WAL")
    # A reservation must be on disk before its agent starts, even if the power goes.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # talk stays out of the temporary folder
    migrate(connection, steps)
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Needs no lock. A store that awaits migration is migrated in a copy."""
    if not path.exists():
        return open_scratch()
    connection = _open(path, read_only=True)
    if version_of(connection) < VERSION:
        with closing(connection) as original:
            connection = sqlite3.connect(":memory:")
            original.backup(connection)
        migrate(connection)
    connection.execute("PRAGMA query_only = ON")
    return connection


def _open(path: Path, *, read_only: bool = False, newest: int = VERSION) -> sqlite3.Connection:
    """Where a crash has left a write-ahead log, a reader is kept from folding it into a file that may be damaged."""
    has_log = Path(f"{path}-wal").exists()
    connection = sqlite3.connect(
        path.absolute().as_uri() + ("?mode=ro" if read_only and has_log else ""), uri=True
    )
    try:
        version = version_of(connection)
    except sqlite3.DatabaseError as error:
        connection.close()
        if _code(error) in _DAMAGE:
            raise DamagedError(path, str(error)) from None
        raise
    if version > newest:
        connection.close()
        raise JarvisError(
            Text(
                f"The store {path} was written by a newer Jarvis (schema {version}). Upgrade Jarvis.",
                f"ストア {path} は新しい Jarvis が書いたものです（スキーマ {version}）。Jarvis を更新してください。",
            ),
            ErrorCode.STORE_TOO_NEW,
        )
    return connection


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
