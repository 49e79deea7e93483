"""Opening the database, and refusing one that cannot be trusted."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.migrations import MIGRATIONS, VERSION, migrate, version_of

C = TypeVar("C", bound=sqlite3.Connection)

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
        self.cause = cause


class DamagedError(JarvisError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            Text(
                f"The store {path} is damaged: {cause}. The next `jarvis run` sets it aside and starts afresh.",
                f"ストア {path} が壊れています: {cause}。次の `jarvis run` で退避し、新しく始めます。",
            ),
            ErrorCode.STORE_DAMAGED,
        )


class FileConnection(sqlite3.Connection):
    """A writer's connection. It notices when its files are deleted from under it, and can put them back."""

    def set_up(self, path: Path) -> None:
        self.path = path
        # A reservation must be on disk before its agent starts, even if the power goes. On macOS that takes both.
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA fullfsync = ON")
        self.execute("PRAGMA secure_delete = ON")
        self.execute("PRAGMA temp_store = MEMORY")  # talk stays out of the temporary folder
        self.execute("PRAGMA journal_mode = WAL")
        version_of(self)  # the first read makes the write-ahead log
        self._inodes = list(map(_inode, files_of(path)))

    @property
    def is_in_place(self) -> bool:
        return self._inodes == list(map(_inode, files_of(self.path)))

    def strangers(self) -> list[Path]:
        """The files of another database that has taken its name."""
        files = zip(files_of(self.path), self._inodes, strict=True)
        others = [path for path, inode in files if _inode(path) not in (None, inode)]
        return others if self.path in others else []

    def put_back(self) -> None:
        """Writes all that it holds to its path, and carries on there. After `WriteError` or `OSError` it is as it was."""
        scratch = self.path.with_name(f".{self.path.name}.tmp")
        scratch.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.unlink(missing_ok=True)
        try:
            copy_to(self, scratch)
            for path in files_of(self.path)[1:]:
                path.unlink(missing_ok=True)
            scratch.replace(self.path)
        finally:
            scratch.unlink(missing_ok=True)
        self.close()
        super().__init__(path := self.path)  # the same object, so that all who hold it carry on too
        self.set_up(path)


def files_of(path: Path) -> list[Path]:
    """A database, its write-ahead log and that log's index."""
    return [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")]


def copy_to(connection: sqlite3.Connection, path: Path) -> None:
    """The database as it is at one moment, without its free pages. It holds up no writer."""
    path.touch(mode=0o600, exist_ok=False)
    with writing():
        connection.execute("VACUUM INTO ?", (str(path),))
    with path.open("rb") as file:
        os.fsync(file.fileno())


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if _code(error) in _PASSING:
            raise WriteError(str(error)) from None
        raise


def check(path: Path, seconds: float = float("inf"), newest: int = VERSION) -> None:
    """Read every page, or as many as `seconds` allow. Raises `DamagedError`, or `JarvisError` for a newer store."""
    if not path.exists():
        return
    give_up = time.monotonic() + seconds
    with closing(open_as_it_is(path, newest)) as connection:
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


def open_for_writing(path: Path, steps: Sequence[str] = MIGRATIONS) -> FileConnection:
    """For the main store, the caller holds the home's lock. An optional job gives the `steps` of its own file."""
    if not path.exists():
        path.touch(mode=0o600)
    connection = _open(path, FileConnection, len(steps))
    try:
        with writing():
            connection.set_up(path)
            migrate(connection, steps)
    except BaseException:
        connection.close()
        raise
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Needs no lock. A store that awaits migration is migrated in a copy."""
    if not path.exists():
        return open_scratch()
    connection = open_as_it_is(path)
    if version_of(connection) < VERSION:
        with closing(connection) as original:
            connection = sqlite3.connect(":memory:")
            original.backup(connection)
        migrate(connection)
    connection.execute("PRAGMA query_only = ON")
    return connection


def open_as_it_is(path: Path, newest: int = VERSION) -> sqlite3.Connection:
    """Where a crash has left a write-ahead log, this reader is kept from folding it into a file that may be damaged."""
    return _open(path, sqlite3.Connection, newest, "?mode=ro" if Path(f"{path}-wal").exists() else "")


def _open(path: Path, kind: type[C], newest: int, options: str = "") -> C:
    connection = sqlite3.connect(path.absolute().as_uri() + options, uri=True, factory=kind)
    try:
        version = version_of(connection)
    except sqlite3.DatabaseError as error:
        connection.close()
        if _code(error) in _PASSING:  # even a reader needs room, for the index of the write-ahead log
            raise WriteError(str(error)) from None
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


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None
