"""A backup: one zip file of a home's `config/`, `rules/` and `data/`, which Finder can open too."""

import json
import os
import shutil
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.database import copy_to, files_of, open_as_it_is
from jarvis_fsm.system.home import Home

FOLDERS = ("config", "rules", "data")
SCRATCH = ".*.tmp"

_MANIFEST = "jarvis-backup.json"
_FORMAT = 1
_LONGEST_MANIFEST = 10_000  # bytes
_ANY_SCHEMA = 2**31
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    KeyError,
    TypeError,
)


def write_archive(home: Home, file: Path, settle: Callable[[Home], None] = lambda copy: None) -> None:
    """`file` appears whole or not at all. `settle` may change the copy of the home before that is packed."""
    with scratch_folder(file) as scratch:
        copy, packed = Home(scratch / "home"), scratch / "packed"
        _copy(home, copy)
        settle(copy)
        packed.touch(mode=0o600)
        with packed.open("wb") as output:
            with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                names = [name.as_posix() for name in files_in(copy)]
                archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "files": len(names)}))
                for name in names:
                    archive.write(copy.root / name, name)
            output.flush()
            os.fsync(output.fileno())
        packed.replace(file)


def unpack(file: Path, into: Home) -> None:
    """Raises `JarvisError` for anything but a whole backup. `into` is a scratch folder, and nothing is written outside it."""
    with file.open("rb") as source:
        try:
            with ZipFile(source) as archive:
                members = _members(archive, file)
                if sum(member.file_size for member in members) > shutil.disk_usage(into.root).free:
                    raise _no_room(file)
                for member in members:
                    _extract(archive, member, into.root / member.filename)
        except (*_DAMAGE, FileExistsError, NotADirectoryError) as error:
            raise bad_backup(file, Text(str(error), str(error))) from None


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=beside.parent, prefix=".jarvis-", suffix=".tmp") as folder:
        yield Path(folder)


def files_in(home: Home) -> list[Path]:
    """Relative to the home. A link counts as what it leads to."""
    found = []
    for top in FOLDERS:
        for folder, folders, names in os.walk(home.root / top, onerror=_unless_gone, followlinks=True):
            folders[:] = [name for name in folders if not fnmatch(name, SCRATCH)]
            found += [Path(folder, name) for name in names if not fnmatch(name, SCRATCH)]
    return sorted(path.relative_to(home.root) for path in found if path.is_file())


def stores_in(home: Home) -> list[Path]:
    return sorted(home.data.glob("*.db"))


def bad_backup(file: Path, cause: Text) -> JarvisError:
    return JarvisError(
        Text(
            f"{file} is damaged, or is not a backup of Jarvis ({cause.en}). Nothing was restored.",
            f"{file} は壊れているか、Jarvis のバックアップではありません（{cause.ja}）。何も復元していません。",
        ),
        ErrorCode.BAD_BACKUP,
    )


def _copy(home: Home, copy: Home) -> None:
    """The stores go first, so that whatever they say has been written, such as a learned rule, is in the files."""
    copy.make_private()
    left_out = {home.upgrade_backup}
    for store in stores_in(home):
        left_out.update(files_of(store))
        with closing(open_as_it_is(store, _ANY_SCHEMA)) as connection:
            copy_to(connection, copy.data / store.name)
    for name in files_in(home):
        if home.root / name not in left_out:
            (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):  # erased meanwhile
                shutil.copy(home.root / name, copy.root / name)


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def _members(archive: ZipFile, file: Path) -> list[ZipInfo]:
    for member in archive.infolist():  # zipfile would report either as a fault of the disk
        if member.header_offset < 0 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise bad_backup(file, Text("its table of contents is wrong", "目次が正しくありません"))
    if _MANIFEST not in archive.namelist():
        raise bad_backup(file, Text(f"it has no {_MANIFEST}", f"{_MANIFEST} がありません"))
    with archive.open(_MANIFEST) as text:
        manifest = json.loads(text.read(_LONGEST_MANIFEST))
    if manifest["format"] > _FORMAT:
        raise too_new(file)
    members = [member for member in archive.infolist() if member.filename != _MANIFEST]
    for member in members:
        if not _is_safe(member):
            raise bad_backup(
                file, Text(f"it holds {member.filename!r}", f"{member.filename!r} を含んでいます")
            )
    if len(members) != manifest["files"]:
        raise bad_backup(file, Text("files were added or lost", "ファイルの数が合いません"))
    return members


def _is_safe(member: ZipInfo) -> bool:
    """Whether it is a plain file inside one of the folders."""
    top, *rest = member.filename.split("/")
    is_plain = stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG)
    return is_plain and top in FOLDERS and bool(rest) and {"", ".", ".."}.isdisjoint(rest)


def _extract(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600 | member.external_attr >> 16 & stat.S_IXUSR, exist_ok=False)
    with archive.open(member) as source, path.open("wb") as output:
        shutil.copyfileobj(source, output)
        output.flush()
        os.fsync(output.fileno())


def too_new(file: Path) -> JarvisError:
    return JarvisError(
        Text(
            f"{file} was made by a newer Jarvis. Upgrade Jarvis. Nothing was restored.",
            f"{file} は新しい Jarvis で作られたものです。Jarvis を更新してください。何も復元していません。",
        ),
        ErrorCode.STORE_TOO_NEW,
    )


def _no_room(file: Path) -> JarvisError:
    return JarvisError(
        Text(
            f"The disk has no room for what {file} holds. Nothing was restored.",
            f"{file} の内容を展開する空きがありません。何も復元していません。",
        ),
        ErrorCode.CANNOT_WRITE,
    )
