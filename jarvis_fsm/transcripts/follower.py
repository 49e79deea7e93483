"""Following a transcript as another program writes it."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from jarvis_fsm.model.talk import Bookmark
from jarvis_fsm.model.text import JarvisError, well_formed
from jarvis_fsm.transcripts.cuts import with_cuts
from jarvis_fsm.transcripts.dating import just_ended, written_after
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.files import CHUNK_BYTES, read_whole
from jarvis_fsm.transcripts.format import WholeFormat
from jarvis_fsm.transcripts.formats import whole_format_of
from jarvis_fsm.transcripts.lines import LineReader
from jarvis_fsm.transcripts.whole import numbered_entries

_SAMPLE_BYTES = 256
_QUIET_SECONDS = 3  # an unfinished end is taken as it is once the file has been left alone this long

# An entry and the place after it. A read ends with no entry, at the place where the next read begins.
_Step = tuple[Entry | None, Bookmark]


class _Version(NamedTuple):
    """What changes when a file is written."""

    inode: int
    size: int
    modified: float


class Follower:
    """Gives each entry of a growing file once, with a bookmark to carry on from.

    It starts again from the top when the bytes before its place change, as they do when a file is replaced or truncated.

    Entries with no date are given one. What a file holds when it is first seen ended at its modified time. What is
    added later ended when it was noticed, since a shared drive's clock may be wrong.
    """

    def __init__(self, path: Path, zone: tzinfo, bookmark: Bookmark | None) -> None:
        self._path, self._zone = path, zone
        self._bookmark = bookmark or self._mark(0, 0, b"")
        self._file: BinaryIO | None = None  # kept open, so that a rotated file can be read to its end
        self._version: _Version | None = None
        self._seen: tuple[_Version, bool] | None = None  # as last read to the end, and whether it was quiet
        self._date: Callable[[list[Entry]], list[Entry]] = list  # dates the entries of this version
        self._held_back: list[Entry] = []  # at the file's end, and perhaps unfinished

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
        version = _Version(status.st_ino, status.st_size, status.st_mtime)
        if (
            version,
            quiet,
        ) == self._seen or not version.size:  # an empty file may be in the middle of being saved
            return
        if version != self._version:
            self._notice(version)
        head = os.pread(file.fileno(), CHUNK_BYTES, 0)
        whole = whole_format_of(self._path.name, head)
        steps = self._read_whole(file, whole) if whole else self._read_lines(file, head, quiet)
        try:
            for entry, bookmark in self._dated(steps):
                self._bookmark = bookmark
                if entry:
                    yield entry, bookmark
        except JarvisError:
            if quiet:
                raise
        self._seen = version, quiet

    def _notice(self, version: _Version) -> None:
        """Decide when the talk in a new version of the file ended."""
        before, now = self._version, datetime.now(UTC)
        if before and before.inode == version.inode and before.modified <= version.modified:
            self._date = partial(just_ended, now=now)
        else:
            modified = datetime.fromtimestamp(min(version.modified, now.timestamp()), UTC)
            self._date = lambda entries: written_after(entries, modified, self._bookmark.spoken_at)
        self._version, self._held_back = version, []

    def _dated(self, steps: Iterator[_Step]) -> Iterator[_Step]:
        """Date the entries. From the first that has no date, they wait for the end of the read, which dates count back from."""
        waiting: list[_Step] = []
        for entry, bookmark in steps:
            if waiting or (entry and not entry.has_date):
                waiting.append((entry, bookmark))
            else:
                yield entry, bookmark
        dated = iter(self._date(with_cuts([entry for entry, _ in waiting if entry] + self._held_back)))
        for entry, bookmark in waiting:
            yield entry and next(dated), bookmark

    def _read_lines(self, file: BinaryIO, head: bytes, quiet: bool) -> Iterator[_Step]:
        def mark(offset: int, line_number: int) -> Bookmark:
            length = min(offset, _SAMPLE_BYTES)
            return self._mark(offset, line_number, os.pread(file.fileno(), length, offset - length))

        if mark(self._bookmark.offset, self._bookmark.line_number) != self._bookmark:
            self._bookmark = mark(0, 0)
        place = self._bookmark
        reader = LineReader(self._path.name, self._zone, head, place.offset, place.line_number)
        file.seek(place.offset)
        while chunk := file.read(CHUNK_BYTES):
            yield from ((entry, mark(*reader.place)) for entry in reader.feed(chunk))
        # A closing brace ends a JSON record, so that needs no wait.
        if (quiet or reader.unfinished.endswith(b"}")) and reader.could_finish():
            yield from ((entry, mark(*reader.place)) for entry in reader.finish())
        self._held_back = reader.held_back()
        yield None, mark(*reader.place)

    def _read_whole(self, file: BinaryIO, whole: WholeFormat) -> Iterator[_Step]:
        """Read a file that is written anew each time. The place in it is a count of records, not of bytes."""

        def mark(count: int) -> Bookmark:
            return self._mark(0, count, ascii(records[max(0, count - 1) : count]).encode())

        records = whole.records(self._path.name, read_whole(file, self._path))
        if mark(self._bookmark.line_number) != self._bookmark:
            self._bookmark = mark(0)
        done = self._bookmark.line_number
        yield from (
            (entry, mark(count))
            for count, entry in numbered_entries(whole, self._path.name, records, self._zone, done)
        )
        yield None, mark(len(records))

    def _mark(self, offset: int, line_number: int, sample: bytes) -> Bookmark:
        return Bookmark(self.key(self._path), offset, line_number, hashlib.sha256(sample).hexdigest())
