"""Reading one of the user's files."""

from collections.abc import Callable
from pathlib import Path

from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.system.encoding import UNKNOWN_ENCODING, decode, detect_encoding

LARGEST_FILE_BYTES = 256 * 1024


def read_text(
    path: Path, largest_bytes: int = LARGEST_FILE_BYTES, detect: Callable[[bytes], str] = detect_encoding
) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest_bytes + 1)
        if len(data) <= largest_bytes:
            return decode(data, detect(data))
        limit = f"{largest_bytes // 1024:,} KiB"
        cause = Text(f"the file is larger than {limit}", f"ファイルが {limit} を超えています")
    except OSError as error:
        cause = Text(f"cannot be read: {error.strerror}", f"読めません: {error.strerror}")
    except UnicodeDecodeError:
        cause = UNKNOWN_ENCODING
    raise FileError(str(path), 1, cause)


def contents(path: Path) -> bytes | None:
    """For telling whether a file has changed. None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE_BYTES + 1)
    except OSError:
        return None
