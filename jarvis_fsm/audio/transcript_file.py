"""A transcript on disk: telling it from audio, reading it whole, and following it as it grows."""

import hashlib
import os
import time
from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from typing import BinaryIO

from jarvis_fsm.audio.lines import LineReader
from jarvis_fsm.audio.transcript import Entry
from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.system.files import sniff_encoding, unreadable

_AUDIO_SUFFIXES = {
    ".wav",
    ".flac",
    ".ogg",
    ".oga",
    ".opus",
    ".mp3",
    ".aif",
    ".aiff",
    ".caf",
    ".m4a",
    ".aac",
    ".mp4",
    ".webm",
}
_AUDIO_MAGIC = (b"RIFF", b"fLaC", b"OggS", b"ID3\x02", b"ID3\x03", b"ID3\x04")
_CHUNK_BYTES = 65536
_SAMPLE_BYTES = 256
_QUIET_SECONDS = 3  # a last line with no line end is taken once the file has been left alone this long


def is_audio(path: Path) -> bool:
    """Raises `JarvisError` for a file that cannot be read, or is neither audio nor text."""
    try:
        with path.open("rb") as file:
            head = file.read(_SAMPLE_BYTES)
    except OSError as error:
        raise unreadable(path, error) from None
    if path.suffix.lower() in _AUDIO_SUFFIXES or head.startswith(_AUDIO_MAGIC):
        return True
    if not sniff_encoding(head) and any(byte < 9 for byte in head):
        raise JarvisError(
            Text(f"{path} is neither audio nor a transcript.", f"{path} は音声でも文字起こしでもありません。")
        )
    return False


def read_entries(path: Path, zone: tzinfo) -> Iterator[Entry]:
    reader, good = LineReader(path.name, zone), 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            for entry in reader.feed(chunk):
                good += 1
                yield entry
    for entry in reader.finish():
        good += 1
        yield entry
    if reader.skipped and not good:
        raise JarvisError(Text(f"No line of {path} could be read.", f"{path} に読める行がありません。"))


class Follower:
    """Starts again from the top when the bytes before its place change, as they do when a file is replaced or truncated."""

    def __init__(self, path: Path, zone: tzinfo, bookmark: Bookmark | None) -> None:
        self._path, self._zone = path, zone
        self._bookmark = bookmark or self._at_start()

    @staticmethod
    def key(path: Path) -> str:
        return well_formed(str(path.absolute()))

    def poll(self) -> Iterator[tuple[Entry, Bookmark]]:
        """The entries added since the last poll."""
        try:
            with self._path.open("rb") as file:
                yield from self._read(file)
        except FileNotFoundError:
            return  # between a rotation's two steps

    def _read(self, file: BinaryIO) -> Iterator[tuple[Entry, Bookmark]]:
        if _digest(file, self._bookmark.offset) != self._bookmark.digest:
            self._bookmark = self._at_start()
        place = self._bookmark
        reader = LineReader(
            self._path.name, self._zone, file.read(_SAMPLE_BYTES), place.offset, place.line_number
        )
        file.seek(place.offset)
        while chunk := file.read(_CHUNK_BYTES):
            yield from ((entry, self._mark(file, reader)) for entry in reader.feed(chunk))
        quiet = time.time() - os.fstat(file.fileno()).st_mtime >= _QUIET_SECONDS
        if (quiet or reader.unfinished.endswith(b"}")) and reader.could_finish():
            yield from ((entry, self._mark(file, reader)) for entry in reader.finish())
        self._mark(file, reader)

    def _mark(self, file: BinaryIO, reader: LineReader) -> Bookmark:
        self._bookmark = Bookmark(
            self.key(self._path), reader.offset, reader.line_number, _digest(file, reader.offset)
        )
        return self._bookmark

    def _at_start(self) -> Bookmark:
        return Bookmark(self.key(self._path), 0, 0, hashlib.sha256().hexdigest())


def _digest(file: BinaryIO, offset: int) -> str:
    length = min(offset, _SAMPLE_BYTES)
    return hashlib.sha256(os.pread(file.fileno(), length, offset - length)).hexdigest()
