"""A file that exists only in memory, for sound that must never reach the disk."""

import errno
import io
import mmap
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import BinaryIO, Literal, NamedTuple, cast

# Each block is a mapping of its own, so a file grows without being copied, and the system gets its memory back.
BLOCK_BYTES = 2**20


class _Stat(NamedTuple):
    st_size: int
    st_mtime: float


class HeldFile:
    """As much of `Path` as reading takes. Its `name` is only text, and may hold slashes."""

    def __init__(self, name: str, modified: float) -> None:
        """`modified` is in seconds since the epoch."""
        self.name, self._modified = name, modified
        self.suffix = PurePosixPath(name).suffix
        self.stem = name.removesuffix(self.suffix)
        self._blocks: list[mmap.mmap] = []
        self.size = 0

    def __str__(self) -> str:
        return self.name

    def stat(self) -> _Stat:
        return _Stat(self.size, self._modified)

    def open(self, mode: Literal["rb"]) -> BinaryIO:
        return cast(BinaryIO, _Reader(self))

    def append(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            used = self.size % BLOCK_BYTES
            if not used:
                self._blocks.append(mmap.mmap(-1, BLOCK_BYTES, flags=mmap.MAP_PRIVATE))
            written = self._blocks[-1].write(rest[: BLOCK_BYTES - used])
            self.size, rest = self.size + written, rest[written:]

    def between(self, start: int, end: int) -> bytes:
        pieces, end = [], min(end, self.size)
        while start < end:
            index, offset = divmod(start, BLOCK_BYTES)
            pieces.append(self._blocks[index][offset : offset + end - start])
            start += len(pieces[-1])
        return b"".join(pieces)

    def clear(self) -> None:
        self._blocks, self.size = [], 0

    def drain(self) -> Iterator[bytes]:
        """Empties the file, freeing each block as it is given, so that handing it on takes no second copy."""
        blocks = self._blocks
        self.clear()
        while blocks:
            with blocks.pop(0) as block:
                yield block[: block.tell()]


AnyFile = Path | HeldFile


class _Reader(io.BufferedIOBase):
    def __init__(self, file: HeldFile) -> None:
        self._file, self._at = file, 0
        self.name = f"held{file.suffix}"  # FFmpeg takes the suffix as a hint of the format

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def read(self, size: int | None = -1, /) -> bytes:
        data = self._file.between(self._at, self._file.size if size is None or size < 0 else self._at + size)
        self._at += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        at = offset + {os.SEEK_SET: 0, os.SEEK_CUR: self._at, os.SEEK_END: self._file.size}[whence]
        if at < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._at = at
        return at
