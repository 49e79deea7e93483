"""Setting a damaged store aside. Its exports go with it, since they may be the only readable copy of its history."""

import tempfile
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from jarvis_fsm.store.exports import EXPORTED
from jarvis_fsm.system.home import UPGRADE_BACKUP, Home

_PREFIX = "damaged-"


def set_aside(home: Home, now: datetime) -> Path:
    """The caller holds the home's lock. The database goes last, so that a crash on the way leads here again."""
    name = home.database.name
    return move_aside(home, now, (*EXPORTED, UPGRADE_BACKUP, f"{name}-*", name))


def move_aside(home: Home, now: datetime, patterns: Iterable[str]) -> Path:
    """Moves these files of `data/` to a new folder there."""
    folder = Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{now:%Y%m%d-%H%M%S}-", dir=home.data))
    for pattern in patterns:
        for path in list(home.data.glob(pattern)):
            path.rename(folder / path.name)
    return folder


def has_lost_its_store(home: Home) -> bool:
    """A deleted or emptied store, whose exports a fresh one would overwrite."""
    log = home.data / EXPORTED[0]
    return not _size(home.database) and bool(_size(log))


def kept_aside(home: Home) -> list[Path]:
    return sorted(home.data.glob(f"{_PREFIX}*"))


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
