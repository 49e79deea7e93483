"""Backing a home up, whether or not its daemon is running, and restoring it."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.defaults import is_untouched_default
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.load import load
from jarvis_fsm.store import archive
from jarvis_fsm.store.aside import has_lost_its_store
from jarvis_fsm.store.database import DamagedError, check, open_for_reading
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.migrations import MIGRATIONS
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.files import unreadable
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.jobs import job_modules
from jarvis_fsm.system.lock import holding

_FINDERS_OWN = ".DS_Store"


def back_up(home: Home, file: Path, *, replace: bool = False) -> None:
    """It takes no lock, so the daemon carries on."""
    if file.resolve().is_relative_to(home.root.resolve()):
        raise _refusal(
            f"{file} is inside the home, and would be lost with it. Choose a place outside {home.root}.",
            f"{file} はホームの中にあり、ホームと一緒に失われます。{home.root} の外を指定してください。",
        )
    if not file.parent.is_dir():
        raise _refusal(f"There is no folder {file.parent}.", f"フォルダ {file.parent} がありません。")
    if file.exists() and not file.is_file():
        raise _refusal(
            f"{file} is not a file. Give a file's name.",
            f"{file} はファイルではありません。ファイル名を指定してください。",
        )
    if file.exists() and not replace:
        raise _refusal(
            f"{file} exists already. Choose another name, or give --force to replace it.",
            f"{file} はすでにあります。別の名前にするか、--force で置き換えてください。",
        )
    if not archive.files_in(home):
        raise JarvisError(
            Text(
                f"There is nothing to back up in {home.root}.",
                f"{home.root} にはバックアップするものがありません。",
            ),
            ErrorCode.NOT_FOUND,
        )
    check(home.database)
    archive.write_archive(home, file.resolve(), lambda copy: _match_exports(copy, home))


def _match_exports(copy: Home, home: Home) -> None:
    """A daemon may have written more since the store was copied, so the copy's exports are made from the copy's store.

    With no store they are all that is left, and with no settings no daemon can have started.
    """
    if copy.database.exists() and not has_lost_its_store(home):
        with suppress(FileError), closing(Store(open_for_reading(copy.database))) as store:
            Exports(copy.data, store, load(home, write_cache=False).settings).rebuild_records()


def restore(home: Home, file: Path) -> None:
    """Everything is unpacked and checked before the home is touched."""
    try:
        file.open("rb").close()
    except OSError as error:
        raise unreadable(file, error) from None
    own = (home.schemas, home.cache, home.log.parent, home.lock.parent)
    for path in home.root.glob("*"):
        if path not in own and path.name not in (*archive.FOLDERS, _FINDERS_OWN):
            raise _not_empty(home, path)
    with holding(home):
        if home.database.exists():
            raise _not_empty(home, home.database)
        home.make_private()
        with archive.scratch_folder(beside=home.database) as scratch:
            archive.unpack(file, unpacked := Home(scratch))
            _check_stores(unpacked, file)
            present = archive.files_in(home)
            for name in present:
                if not _can_go(home, name, unpacked):
                    raise _not_empty(home, home.root / name)
            for name in present:
                (home.root / name).unlink()
            _move_in(unpacked, home)


def _check_stores(unpacked: Home, file: Path) -> None:
    steps = {f"{job}.db": module.MIGRATIONS for job, module in job_modules("store").items()}
    for name, known in (steps | {unpacked.database.name: MIGRATIONS}).items():
        try:
            check(unpacked.data / name, newest=len(known))
        except DamagedError:
            raise archive.bad_backup(file, Text(f"{name} cannot be read", f"{name} を読めません")) from None
        except JarvisError:
            raise archive.too_new(file) from None


def _can_go(home: Home, name: Path, unpacked: Home) -> bool:
    """Whether nothing is lost with it. A file that the backup has too is left by a restore that was killed."""
    path, twin = home.root / name, unpacked.root / name
    return (
        path.name == _FINDERS_OWN
        or is_untouched_default(home, path)
        or (twin.is_file() and twin.read_bytes() == path.read_bytes())
    )


def _move_in(unpacked: Home, home: Home) -> None:
    """The main store goes last, so that it is never there without the settings that say how long to keep it."""
    moved = []
    try:
        for name in sorted(archive.files_in(unpacked), key=lambda name: home.root / name == home.database):
            moved.append(path := home.root / name)
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(unpacked.root / name, path)
    except BaseException:
        for path in moved:
            with suppress(OSError):
                path.unlink()
        raise


def _refusal(en: str, ja: str) -> JarvisError:
    return JarvisError(Text(en, ja), ErrorCode.BAD_INPUT)


def _not_empty(home: Home, path: Path) -> JarvisError:
    name = path.relative_to(home.root)
    return JarvisError(
        Text(
            f"{home.root} is not empty: it has {name}. Move the folder away, or set JARVIS_HOME to a new one.",
            f"{home.root} は空ではありません（{name}）。フォルダを移動するか、JARVIS_HOME に新しいフォルダを指定してください。",
        ),
        ErrorCode.WRONG_STATE,
    )
