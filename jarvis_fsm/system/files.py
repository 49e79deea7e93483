"""Reading text however it was saved, and writing it so that a crash leaves the old or the new."""

import codecs
import os
import tempfile
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

_SNIFFED_BYTES = 256


def sniff_encoding(data: bytes) -> str | None:
    """UTF-16, if the first bytes show it. The other encodings are told apart by trying them."""
    if data.startswith(codecs.BOM_UTF16_LE):
        return "utf-16-le"
    if data.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"
    head = data[:_SNIFFED_BYTES]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    # In UTF-16 each line end has its zero. With fewer, they are strays in some other encoding.
    if min(even, odd) * 4 >= max(even, odd) or (even + odd) * 2 <= head.count(b"\n"):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def encoding_of(data: bytes) -> str:
    if encoding := sniff_encoding(data):
        return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp932"
    return "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Shift_JIS, without a BOM and with Unix line ends. Raises UnicodeDecodeError."""
    text = data.decode(encoding or encoding_of(data))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def opening_text(head: bytes) -> str:
    """A file's first bytes, decoded well enough to tell its format."""
    return head.decode(sniff_encoding(head) or "utf-8", "replace").removeprefix("\ufeff").replace("\r", "\n")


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


def unreadable(path: Path, error: OSError) -> JarvisError:
    cause = error.strerror or str(error)
    return JarvisError(
        Text(f"Cannot read {path}: {cause}.", f"{path} を読めません: {cause}。"), ErrorCode.UNREADABLE_FILE
    )
