"""Opening a home's main store to write, with a backup before any migration."""

from contextlib import closing

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.database import FileConnection, WriteError, open_as_it_is, open_for_writing
from jarvis_fsm.store.migrations import VERSION, version_of
from jarvis_fsm.system.home import Home


def open_store(home: Home) -> FileConnection:
    """The caller holds the home's lock."""
    if _awaits_migration(home):
        _back_up(home)
    return open_for_writing(home.database)


def _awaits_migration(home: Home) -> bool:
    if not home.database.exists():
        return False
    with closing(open_as_it_is(home.database)) as connection:
        is_older = 0 < version_of(connection) < VERSION
        # A new store that a crash caught between two steps has nothing to lose.
        return is_older and connection.execute("SELECT 1 FROM state").fetchone() is not None


def _back_up(home: Home) -> None:
    from jarvis_fsm.store.archive import write_archive  # slow to import, and seldom needed

    try:
        write_archive(home, home.upgrade_backup)
    except (OSError, WriteError) as error:
        cause = error.cause if isinstance(error, WriteError) else error
        raise JarvisError(
            Text(
                f"The store needs an upgrade, and the backup that comes first failed: {cause}. If the disk is full, free some space.",
                f"ストアの更新前のバックアップに失敗しました: {cause}。ディスクがいっぱいなら空きを作ってください。",
            ),
            ErrorCode.CANNOT_WRITE,
        ) from None
