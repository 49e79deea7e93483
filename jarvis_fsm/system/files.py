"""Writing a file so that a crash leaves the old or the new, and saying why one cannot be read."""

import os
import tempfile
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.held_file import AnyFile


def write_atomically(path: Path, text: str) -> None:
    """The file is readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, scratch = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(scratch).replace(path.resolve())
    finally:
        Path(scratch).unlink(missing_ok=True)


def write_if_changed(path: Path, text: str) -> None:
    if not path.is_file() or path.read_bytes() != text.encode():
        write_atomically(path, text)


def unreadable(path: AnyFile, error: OSError) -> JarvisError:
    cause = error.strerror or str(error)
    return JarvisError(
        Text(f"Cannot read {path}: {cause}.", f"{path} を読めません: {cause}。"), ErrorCode.UNREADABLE_FILE
    )
