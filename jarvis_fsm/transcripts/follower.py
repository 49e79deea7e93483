"""Following a transcript as another program writes it."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from jarvis_fsm.model.talk import TRAIL_PAGE, Bookmark
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.transcripts.cuts import with_cuts
from jarvis_fsm.transcripts.dating import just_ended, written_after
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.faults import Skips
from jarvis_fsm.transcripts.files import LARGEST_BYTES, read_whole
from jarvis_fsm.transcripts.format import WholeFormat
from jarvis_fsm.transcripts.formats import whole_format_of
from jarvis_fsm.transcripts.lines import LineReader
from jarvis_fsm.transcripts.opening import HEAD_BYTES
from jarvis_fsm.transcripts.trail import count_heard, fingerprint
from jarvis_fsm.transcripts.whole import numbered_entries, records_in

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

    When the bytes before its place change, it reads the file again. One that was edited carries on after the last
    entry that was heard, and one that was replaced or truncated starts from the top.

    Entries with no date are given one. What a file holds when it is first seen ended at its modified time. What is
    added later ended when it was noticed, since a shared drive's clock may be wrong.
    """

    def __init__(self, path: Path, zone: tzinfo, bookmark: Bookmark | None) -> None:
        self._path, self._zone, self._key = path, zone, self.key(path)
        self._bookmark = replace(bookmark, path=self._key) if bookmark else self._mark(0, 0, b"")
        self._trail = list(self._bookmark.trail)
        self._skips = Skips(has_talk=bool(self._bookmark.line_number))
        self._refusal: JarvisError | None = None  # of the version that was last read
        self._file: BinaryIO | None = None  # kept open, so that a rotated file can be read to its end
        self._version: _Version | None = None
        self._seen: tuple[_Version, bool] | None = None  # as last read to the end, and whether it was quiet
        self._date: Callable[[list[Entry]], list[Entry]] = list  # dates the entries of this version
        self._held_back: list[Entry] = []  # at the file's end, and perhaps unfinished

    @staticmethod
    def key(path: Path) -> str:
        return well_formed(os.path.realpath(path))

    @property
    def problem(self) -> Text | None:
        """Why the lines that are being written give no entries, if they give none."""
        return self._skips.problem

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
        if not version.size:  # it may be in the middle of being saved
            return
        if (version, quiet) != self._seen:
            if version != self._version:
                self._notice(version)
            try:
                for entry, bookmark in self._dated(map(_fingerprinted, self._steps(file, quiet))):
                    self._move_to(bookmark)
                    if entry:
                        yield entry, self._bookmark
                self._refusal = None
            except JarvisError as error:
                self._refusal = error
            self._seen = version, quiet
        if self._refusal:
            raise self._refusal.with_traceback(None)

    def _move_to(self, place: Bookmark) -> None:
        self._trail += place.trail
        start = max(0, len(self._trail) - 1) // TRAIL_PAGE * TRAIL_PAGE
        self._bookmark = replace(place, trail=tuple(self._trail[start:]), trail_start=start)

    def _steps(self, file: BinaryIO, quiet: bool) -> Iterator[_Step]:
        head, place = os.pread(file.fileno(), HEAD_BYTES, 0), self._bookmark
        is_in_place = self._mark_in(file, place.offset, place.line_number) == place
        if whole := whole_format_of(self._path.name, head, place.encoding if is_in_place else None):
            return self._read_whole(file, whole, quiet)
        if is_in_place:
            return self._read_lines(file, head, place, quiet)
        self._skips = Skips()
        return self._past_the_heard(self._read_lines(file, head, self._mark(0, 0, b""), quiet), quiet)

    def _past_the_heard(self, from_the_top: Iterator[_Step], quiet: bool) -> Iterator[_Step]:
        steps = list(from_the_top)
        present = [fingerprint(entry) for entry, _ in steps if entry]
        count = count_heard(self._trail, present)
        if count == len(present) and not (count and quiet):
            return  # the rest of what was heard may be yet to be saved, so the old place is kept
        if not count:
            self._bookmark, self._trail = self._mark(0, 0, b""), []
        yield from steps[count:]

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

    def _read_lines(self, file: BinaryIO, head: bytes, place: Bookmark, quiet: bool) -> Iterator[_Step]:
        def mark() -> Bookmark:
            here = self._mark_in(file, *reader.place)
            ahead = tuple((start, end) for start, end in place.pauses if end and end >= here.offset)
            return replace(here, encoding=reader.encoding, pauses=ahead)

        encoding = place.encoding if place.offset else None
        reader = LineReader(
            self._path.name, self._zone, head, place.offset, place.line_number, encoding, self._skips
        )
        file.seek(place.offset)
        while unread := file.read(LARGEST_BYTES):
            yield from ((entry, mark()) for entry in reader.feed(unread))
        # A closing brace ends a JSON record, so that needs no wait.
        if (quiet or reader.unfinished.endswith(b"}")) and reader.could_finish():
            yield from ((entry, mark()) for entry in reader.finish())
        self._held_back = reader.held_back()
        yield None, mark()

    def _read_whole(self, file: BinaryIO, whole: WholeFormat, quiet: bool) -> Iterator[_Step]:
        """Read a file that is written anew each time. The place in it is a count of records, not of bytes."""

        def mark(count: int) -> Bookmark:
            return self._mark(0, count, ascii(records[max(0, count - 1) : count]).encode())

        def after(done: int) -> Iterator[_Step]:
            numbered = numbered_entries(whole, self._path.name, records, self._zone, done, self._skips)
            yield from ((entry, mark(count)) for count, entry in numbered)
            yield None, mark(len(records))

        try:
            records = records_in(whole, self._path.name, read_whole(file, self._path))
        except JarvisError:
            if quiet:
                raise
            return  # it may be half written
        if mark(done := self._bookmark.line_number) == self._bookmark:
            yield from after(done)
        else:
            self._skips = Skips()
            yield from self._past_the_heard(after(0), quiet)

    def _mark_in(self, file: BinaryIO, offset: int, line_number: int) -> Bookmark:
        length = min(offset, _SAMPLE_BYTES)
        return self._mark(offset, line_number, os.pread(file.fileno(), length, offset - length))

    def _mark(self, offset: int, line_number: int, sample: bytes) -> Bookmark:
        return Bookmark(self._key, offset, line_number, hashlib.sha256(sample).hexdigest())


def _fingerprinted(step: _Step) -> _Step:
    """Before the entry is given a date, which would be another at each reading."""
    entry, place = step
    return entry, replace(place, trail=(fingerprint(entry),)) if entry else place
