"""Transcripts as input: a file read once, a file followed as it grows, or stdin."""

import asyncio
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from jarvis_fsm.audio.lines import LineReader
from jarvis_fsm.audio.transcript import Entry
from jarvis_fsm.audio.transcript_file import Follower, read_entries
from jarvis_fsm.core.events import Heard
from jarvis_fsm.daemon.inputs.base import InputStatus, Sink
from jarvis_fsm.daemon.threads import in_thread
from jarvis_fsm.model.talk import Origin

_POLL_SECONDS = 0.2


async def deliver(sink: Sink, entries: Iterable[Entry], source: str, origin: Origin) -> None:
    """A recording waits for each answer, so that reading it quickly cannot overflow the queue."""
    for entry in entries:
        sink.submit(Heard(entry.utterance(datetime.now(UTC), source, origin)))
        await (sink.answered() if origin is Origin.RECORDING else asyncio.sleep(0))


class WholeTranscript:
    def __init__(self, path: Path) -> None:
        self._path = path

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus(self._path.name, "reading"))
        await deliver(sink, read_entries(self._path, sink.settings.zone), self._path.name, Origin.RECORDING)


class FollowedTranscript:
    def __init__(self, path: Path) -> None:
        self._path = path

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus(self._path.name, "reading"))
        follower = Follower(self._path, sink.settings.zone, sink.bookmark(Follower.key(self._path)))
        while True:
            for entry, bookmark in follower.poll():
                sink.submit(
                    Heard(entry.utterance(datetime.now(UTC), self._path.name, Origin.LIVE_TEXT)), bookmark
                )
                await asyncio.sleep(0)
            await asyncio.sleep(_POLL_SECONDS)


class StandardInput:
    def __init__(self, origin: Origin) -> None:
        self._origin = origin

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("stdin", "reading"))
        reader = LineReader("stdin", sink.settings.zone)
        while chunk := await in_thread(lambda: os.read(0, 65536)):
            await deliver(sink, reader.feed(chunk), "stdin", self._origin)
        await deliver(sink, reader.finish(), "stdin", self._origin)


class NoInput:
    """Only `jarvis say` and the dashboard's box."""

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("none", "ended"))
