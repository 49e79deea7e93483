"""Transcripts as input: files read once, a file or a folder followed as it grows, or stdin."""

import asyncio
import os
import re
import select
import time
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event, Heard, Tick
from jarvis_fsm.daemon.inputs.base import Pausing, Sink, hear_from_record, reading_the_record
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.status import INPUT, InputStatus
from jarvis_fsm.model.talk import Bookmark, Origin
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.system.files import unreadable
from jarvis_fsm.system.threads import in_thread
from jarvis_fsm.transcripts.cuts import with_cuts
from jarvis_fsm.transcripts.dating import just_ended
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.faults import Skips, nothing_read
from jarvis_fsm.transcripts.files import CHUNK_BYTES, LARGEST_BYTES, parse_whole, read_entries, within_limit
from jarvis_fsm.transcripts.follower import Follower
from jarvis_fsm.transcripts.formats import formats, whole_format_of
from jarvis_fsm.transcripts.lines import LineReader
from jarvis_fsm.transcripts.opening import HEAD_BYTES

_POLL_SECONDS = 0.2
_HIDDEN = (".", "~$")  # Word keeps a ~$ file beside a document that is open
_MOST_GATHERED = 100_000  # cues from stdin that are dated together; days of talk


async def deliver(
    sink: Sink, entries: Iterable[Entry], source: str, origin: Origin, bookmark: Bookmark | None = None
) -> None:
    """Submit each entry as heard, or drop it if it is live and Jarvis is paused."""
    with reading_the_record(sink) if origin is Origin.RECORDING else nullcontext():
        for entry in entries:
            utterance = entry.utterance(datetime.now(UTC), source, origin)
            bookmark = bookmark and replace(bookmark, spoken_at=utterance.start)
            if origin is Origin.RECORDING:
                await hear_from_record(sink, utterance, bookmark)
            else:
                sink.submit(Tick() if sink.paused else Heard(utterance), bookmark)
                await (sink.answered() if sink.is_held_up else asyncio.sleep(0))


def transcripts_in(folder: Path) -> list[Path]:
    suffixes = {suffix for one in formats() for suffix in one.suffixes}
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in suffixes and not path.name.startswith(_HIDDEN)
    )


class WholeTranscripts:
    """Reads finished transcripts once, in order."""

    def __init__(self, paths: Sequence[Path], settings: Settings) -> None:
        self._files = [(well_formed(path.name), read_entries(path, settings.zone)) for path in paths]

    async def run(self, sink: Sink) -> None:
        for name, entries in self._files:
            sink.report(InputStatus(name, "reading"))
            await deliver(sink, just_ended(entries, datetime.now(UTC)), name, Origin.RECORDING)


class FollowedTranscript:
    """Follows one file as another program writes it, carrying on from where the last run stopped."""

    is_endless = True

    def __init__(self, path: Path) -> None:
        self._path = path
        self._followers: dict[
            str, Follower
        ] = {}  # by key, so a file is the same by whichever path it is reached
        self._began = time.time()

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus(well_formed(self._path.name), "reading"))
        try:
            while True:
                sink.alert(INPUT, await self.poll(sink))
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            self.close()

    def close(self) -> None:
        for follower in self._followers.values():
            follower.close()

    async def poll(self, sink: Sink) -> Text | None:
        """Deliver what is new in each file. Returns why talk is going unheard, if it is."""
        try:
            paths, problem = self._current(sink)
        except FileNotFoundError:
            paths, problem = [self._path], _gone(self._path)  # a file that is open is still read to its end
        except OSError as error:
            return _unreadable(self._path, error)
        current = {Follower.key(path): path for path in paths}
        for key in self._followers.keys() - current.keys():
            await self._read(sink, key, Path(key))
            self._followers.pop(key).close()
        problems = [await self._read(sink, key, path) for key, path in current.items()]
        return problem or (problems[-1] if problems else None) or next(filter(None, problems), None)

    async def _read(self, sink: Sink, key: str, path: Path) -> Text | None:
        is_backlog = key not in self._followers
        if is_backlog:
            # A bookmark from an earlier version is under the path as it was typed.
            bookmark = sink.bookmark(key) or sink.bookmark(well_formed(str(path.absolute())))
            self._followers[key] = Follower(Path(os.path.realpath(path)), sink.settings.zone, bookmark)
        follower = self._followers[key]
        try:
            for entry, bookmark in follower.poll():
                is_unmarked = is_backlog and not bookmark.pauses
                if bookmark.is_in_a_pause or (is_unmarked and _was_said_in_a_pause(sink, entry)):
                    sink.submit(Tick(), bookmark)
                    await asyncio.sleep(0)
                else:
                    await deliver(sink, [entry], path.name, Origin.LIVE_TEXT, bookmark)
        except OSError as error:
            return _unreadable(path, error)
        except JarvisError as error:
            return error.text
        return follower.problem

    def _current(self, sink: Sink) -> tuple[list[Path], Text | None]:
        """The files to read now, and what is wrong with that choice. Raises `OSError`."""
        self._path.stat()
        return [self._path], None


class FollowedFolder(FollowedTranscript):
    """Follows a folder's files that have today's date in their names.

    A file of yesterday's that was being followed still is, since its writer may roll over late.
    """

    def _current(self, sink: Sink) -> tuple[list[Path], Text | None]:
        today, paths = sink.settings.day_of(datetime.now(UTC)), transcripts_in(self._path)
        begun = [
            path
            for path in _dated(paths, today - timedelta(1))
            if (key := Follower.key(path)) in self._followers or sink.bookmark(key)
        ]
        followed = begun + (todays := _dated(paths, today))
        latest = max(paths, key=_modified, default=None)
        if latest and latest not in followed and _modified(latest) >= self._began:
            return followed, _not_followed(latest, today)
        rolls_over_late = any(
            sink.settings.day_of(datetime.fromtimestamp(_modified(path), UTC)) == today for path in begun
        )
        return followed, None if todays or rolls_over_late else _none_for(today, self._path)


def _dated(paths: Iterable[Path], day: date) -> list[Path]:
    pattern = re.compile(f"{day:%Y[-_.]?%m[-_.]?%d}")
    return [path for path in paths if pattern.search(path.name)]


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _was_said_in_a_pause(sink: Sink, entry: Entry) -> bool:
    """For a file in which the pause was not marked, such as one that was begun during it."""
    said_at = entry.start or entry.end
    return said_at is not None and isinstance(sink, Pausing) and sink.was_paused(said_at)


def _unreadable(path: Path, error: OSError) -> Text:
    return unreadable(path, error).text + Text(
        " Check its permissions and its disk.", "アクセス権とディスクを確認してください。"
    )


def _gone(path: Path) -> Text:
    name = well_formed(str(path))
    return Text(
        f"{name} is gone. Put it back, start the program that writes it, or run Jarvis with another --input.",
        f"{name} がありません。元に戻すか、書き出すプログラムを起動するか、別の --input で起動してください。",
    )


def _none_for(today: date, folder: Path) -> Text:
    name = well_formed(str(folder))
    return Text(
        f"{name} has no file for today. Put the date in the file's name, as in {today}.txt, or give the file itself as --input.",
        f"{name} に今日のファイルがありません。{today}.txt のように名前に日付を入れるか、ファイル自体を --input に指定してください。",
    )


def _not_followed(path: Path, today: date) -> Text:
    name = well_formed(str(path))
    return Text(
        f"{name} is being written but not heard. Put today's date, {today}, in its name, or give the file itself as --input.",
        f"{name} は更新されていますが、読んでいません。名前に今日の日付（{today}）を入れるか、ファイル自体を --input に指定してください。",
    )


class StandardInput:
    """Reads a transcript from a pipe. Cues that arrive together keep their distances, and the last ends as it arrives."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("stdin", "reading"))
        zone, chunk = sink.settings.zone, await _head()
        if whole_format_of("stdin", chunk):
            while len(chunk) <= LARGEST_BYTES and (more := await _next_chunk()):
                chunk += more
            await self._deliver(sink, parse_whole("stdin", within_limit("stdin", chunk), zone))
            return
        reader = LineReader("stdin", zone, skips=(skips := Skips()))
        entries: list[Entry] = []
        while chunk:
            entries += reader.feed(chunk)
            sink.alert(INPUT, skips.problem)
            if not (0 < len(entries) < _MOST_GATHERED and entries[-1].offsets and await _more_is_coming()):
                await self._deliver(sink, entries, reader.held_back())
                entries = []
            chunk = await _next_chunk()
        await self._deliver(sink, [*entries, *reader.finish()])
        sink.alert(INPUT, skips.problem)
        if self._origin is Origin.RECORDING and reader.skipped and not skips.has_talk:
            raise nothing_read("stdin")

    async def _deliver(self, sink: Sink, entries: Sequence[Entry], held_back: Sequence[Entry] = ()) -> None:
        dated = just_ended(with_cuts([*entries, *held_back]), datetime.now(UTC))
        await deliver(sink, dated[: len(entries)], "stdin", self._origin)


async def _head() -> bytes:
    """Enough to tell the format by, though a pipe may give a long first line in pieces."""
    head = more = await _next_chunk()
    while more and b"\n" not in head and len(head) < HEAD_BYTES and await _more_is_coming():
        head += (more := await _next_chunk())
    return head


async def _next_chunk() -> bytes:
    return await in_thread(lambda: os.read(0, CHUNK_BYTES))


async def _more_is_coming() -> bool:
    """Whether stdin gives more, or ends, within one poll."""
    return await in_thread(lambda: bool(select.select([0], [], [], _POLL_SECONDS)[0]))


class OneEvent:
    """Submits one event and ends, for a command that needs the agent while no daemon is running."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self.effects: Sequence[Effect] = ()

    async def run(self, sink: Sink) -> None:
        self.effects = sink.submit(self._event)


class NoInput:
    """Hears nothing, so talk comes only from `jarvis say` and the dashboard's box."""

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("none", "ended"))
