"""Speech waiting for Whisper. It is bounded, so that a slow decoder costs old speech and never memory."""

import asyncio
from collections import deque
from dataclasses import dataclass
from datetime import datetime

from jarvis_fsm.audio.samples import Samples


@dataclass(frozen=True, slots=True)
class Clip:
    samples: Samples
    start: datetime
    end: datetime
    cut: bool
    source: str


class Backlog:
    def __init__(self) -> None:
        self._clips: deque[Clip] = deque()
        self._arrived = asyncio.Event()
        self._taken: Clip | None = None

    @property
    def oldest(self) -> datetime | None:
        """When the oldest speech that is not `done` began."""
        clip = self._taken or next(iter(self._clips), None)
        return clip.start if clip else None

    def add(self, clip: Clip, limit_seconds: float) -> int:
        """Returns how many older clips were dropped to make room."""
        self._clips.append(clip)
        self._arrived.set()
        dropped = 0
        while (
            len(self._clips) > 1
            and sum((c.end - c.start).total_seconds() for c in self._clips) > limit_seconds
        ):
            self._clips.popleft()
            dropped += 1
        return dropped

    async def take(self) -> Clip:
        while not self._clips:
            self._arrived.clear()
            await self._arrived.wait()
        self._taken = self._clips.popleft()
        return self._taken

    def done(self) -> None:
        self._taken = None
