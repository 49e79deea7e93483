"""Following a transcript as another program writes it."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import BinaryIO

from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import JarvisError, well_formed
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.files import CHUNK_BYTES, read_whole
from jarvis_fsm.transcripts.format import WholeFormat
from jarvis_fsm.transcripts.formats import whole_format_of
from jarvis_fsm.transcripts.lines import LineReader
from jarvis_fsm.transcripts.whole import numbered_entries

_SAMPLE_BYTES = 256
_QUIET_SECONDS = 3  # an unfinished end is taken as it is once the file has been left alone this long


class Follower:
    """Gives each entry of a growing file once, with a bookmark to carry on from.

    It starts again from the top when the bytes before its place change, as they do when a file is replaced or truncated.
    """

    def __init__(self, path: Path, zone: tzinfo, bookmark: Bookmark | None) -> None:
        self._path, self._zone = path, zone
        self._bookmark = bookmark or self._mark(0, 0, b"")
        self._file: BinaryIO | None = None  # kept open, so that a rotated file can be read to its end
        self._seen: object = None

    @staticmethod
    def key(path: Path) -> str:
        return well_formed(str(path.absolute()))

    def poll(self) -> Iterator[tuple[Entry, Bookmark]]:
        """The entries added since the last poll. Raises `JarvisError` or `OSError` while the file cannot be read."""
        with suppress(FileNotFoundError):  # between a rotation's two steps
            if not (self._file and os.path.samestat(os.fstat(self._file.fileno()), self._path.stat())):
                if self._file:
                    yield from self._read(self._file)
                self.close()
                self._file = self._path.open("rb", buffering=0)
        if self._file:
            yield from self._read(self._file)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _read(self, file: BinaryIO) -> Iterator[tuple[Entry, Bookmark]]:
        status = os.fstat(file.fileno())
        quiet = time.time() - status.st_mtime >= _QUIET_SECONDS
        seen = (status.st_ino, status.st_size, status.st_mtime_ns, quiet)
        if seen == self._seen or not status.st_size:  # an empty file may be in the middle of being saved
            return
        head = os.pread(file.fileno(), CHUNK_BYTES, 0)
        whole = whole_format_of(self._path.name, head)
        try:
            yield from self._read_whole(file, whole) if whole else self._read_lines(file, head, quiet)
        except JarvisError:
            if quiet:
                raise
        self._seen = seen

    def _read_lines(self, file: BinaryIO, head: bytes, quiet: bool) -> Iterator[tuple[Entry, Bookmark]]:
        def mark(offset: int, line_number: int) -> Bookmark:
            length = min(offset, _SAMPLE_BYTES)
            return self._mark(offset, line_number, os.pread(file.fileno(), length, offset - length))

        place = self._bookmark
        if mark(place.offset, place.line_number) != place:
            place = mark(0, 0)
        reader = LineReader(self._path.name, self._zone, head, place.offset, place.line_number)
        file.seek(place.offset)
        while chunk := file.read(CHUNK_BYTES):
            yield from ((entry, mark(*reader.place)) for entry in reader.feed(chunk))
        # A closing brace ends a JSON record, so that needs no wait.
        if (quiet or reader.unfinished.endswith(b"}")) and reader.could_finish():
            yield from ((entry, mark(*reader.place)) for entry in reader.finish())
        mark(*reader.place)

    def _read_whole(self, file: BinaryIO, whole: WholeFormat) -> Iterator[tuple[Entry, Bookmark]]:
        """Read a file that is written anew each time. The place in it is a count of records, not of bytes."""

        def mark(count: int) -> Bookmark:
            return self._mark(0, count, ascii(records[max(0, count - 1) : count]).encode())

        records, place = whole.records(self._path.name, read_whole(file, self._path)), self._bookmark
        done = place.line_number if mark(place.line_number) == place else 0
        yield from (
            (entry, mark(count))
            for count, entry in numbered_entries(whole, self._path.name, records, self._zone, done)
        )
        mark(len(records))

    def _mark(self, offset: int, line_number: int, sample: bytes) -> Bookmark:
        self._bookmark = Bookmark(
            self.key(self._path), offset, line_number, hashlib.sha256(sample).hexdigest()
        )
        return self._bookmark
