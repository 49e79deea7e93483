"""Transcripts as input: files read once, a file or a folder followed as it grows, or stdin."""

import asyncio
import os
import re
import select
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event, Heard, Tick
from jarvis_fsm.daemon.inputs.base import Sink, hear_from_record
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.status import INPUT, InputStatus
from jarvis_fsm.model.talk import Bookmark, Origin
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.system.files import unreadable
from jarvis_fsm.system.threads import in_thread
from jarvis_fsm.transcripts.cuts import with_cuts
from jarvis_fsm.transcripts.dating import just_ended
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.files import CHUNK_BYTES, LARGEST_BYTES, parse_whole, read_entries, within_limit
from jarvis_fsm.transcripts.follower import Follower
from jarvis_fsm.transcripts.formats import formats, whole_format_of
from jarvis_fsm.transcripts.lines import LineReader

_POLL_SECONDS = 0.2
_HIDDEN = (".", "~$")  # Word keeps a ~$ file beside a document that is open
_MOST_GATHERED = 100_000  # cues from stdin that are dated together; days of talk


async def deliver(
    sink: Sink, entries: Iterable[Entry], source: str, origin: Origin, bookmark: Bookmark | None = None
) -> None:
    """Submit each entry as heard, or drop it if it is live and Jarvis is paused."""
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

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus(well_formed(self._path.name), "reading"))
        followers: dict[Path, Follower] = {}
        try:
            while True:
                sink.alert(INPUT, await self._poll(sink, followers))
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            for follower in followers.values():
                follower.close()

    async def _poll(self, sink: Sink, followers: dict[Path, Follower]) -> Text | None:
        """Deliver what is new in each file. Returns the problem, if one could not be read."""
        try:
            paths = self._current(sink, followers)
            for path in set(followers) - set(paths):
                followers.pop(path).close()
            for path in paths:
                if path not in followers:
                    followers[path] = Follower(path, sink.settings.zone, sink.bookmark(Follower.key(path)))
                for entry, bookmark in followers[path].poll():
                    await deliver(sink, [entry], path.name, Origin.LIVE_TEXT, bookmark)
        except OSError as error:
            return unreadable(self._path, error).text
        except JarvisError as error:
            return error.text
        return None

    def _current(self, sink: Sink, followed: Iterable[Path]) -> list[Path]:
        return [self._path]


class FollowedFolder(FollowedTranscript):
    """Follows a folder's files that have today's date in their names.

    A file of yesterday's that was being followed still is, since its writer may roll over late.
    """

    def _current(self, sink: Sink, followed: Iterable[Path]) -> list[Path]:
        today, paths = sink.settings.day_of(datetime.now(UTC)), transcripts_in(self._path)
        begun = [
            path
            for path in _dated(paths, today - timedelta(1))
            if path in followed or sink.bookmark(Follower.key(path))
        ]
        return begun + _dated(paths, today)


def _dated(paths: Iterable[Path], day: date) -> list[Path]:
    pattern = re.compile(f"{day:%Y[-_.]?%m[-_.]?%d}")
    return [path for path in paths if pattern.search(path.name)]


class StandardInput:
    """Reads a transcript from a pipe. Cues that arrive together keep their distances, and the last ends as it arrives."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("stdin", "reading"))
        zone, chunk = sink.settings.zone, await _next_chunk()
        if whole_format_of("stdin", chunk):
            while len(chunk) <= LARGEST_BYTES and (more := await _next_chunk()):
                chunk += more
            await self._deliver(sink, parse_whole("stdin", within_limit("stdin", chunk), zone))
            return
        reader = LineReader("stdin", zone)
        entries: list[Entry] = []
        while chunk:
            entries += reader.feed(chunk)
            if not (0 < len(entries) < _MOST_GATHERED and entries[-1].offsets and await _more_is_coming()):
                await self._deliver(sink, entries, reader.held_back())
                entries = []
            chunk = await _next_chunk()
        await self._deliver(sink, [*entries, *reader.finish()])

    async def _deliver(self, sink: Sink, entries: Sequence[Entry], held_back: Sequence[Entry] = ()) -> None:
        dated = just_ended(with_cuts([*entries, *held_back]), datetime.now(UTC))
        await deliver(sink, dated[: len(entries)], "stdin", self._origin)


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
