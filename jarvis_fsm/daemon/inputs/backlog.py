"""Speech waiting for Whisper. When Whisper falls too far behind, the oldest speech is dropped, so memory stays bounded."""

import asyncio
from collections import deque
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from jarvis_fsm.audio.segmenter import Speech


@dataclass(frozen=True, slots=True)
class Clip:
    """Speech from a microphone, with when and where it was heard."""

    speech: Speech
    start: datetime
    end: datetime
    source: str
    label: str | None = None

    def part(self, speech: Speech) -> "Clip":
        start, end = (
            self.start + timedelta(seconds=at - self.speech.start_seconds)
            for at in (speech.start_seconds, speech.end_seconds)
        )
        return replace(self, speech=speech, start=start, end=end)

    def is_same_speech(self, other: "Clip") -> bool:
        own, others = (
            (clip.source, clip.speech.start_seconds, clip.speech.end_seconds) for clip in (self, other)
        )
        return own == others


class Backlog:
    """The queue of clips to transcribe, oldest first.

    An early clip is the speech so far, cut at a short pause to get a head start. One is kept only while nothing else
    waits, and only until a later clip replaces it.
    """

    def __init__(self) -> None:
        self._clips: deque[Clip] = deque()
        self._early: Clip | None = None
        self._arrived = asyncio.Event()
        self._taken: Clip | None = None
        self._paused: set[str] = set()  # the sources whose speech has not gone on since their last clip

    @property
    def oldest(self) -> datetime | None:
        """When the oldest speech that is not `done` began."""
        clip = self._taken or next(iter(self._clips), None)
        return clip.start if clip else None

    @property
    def is_waiting(self) -> bool:
        """Whether any speech has yet to be taken."""
        return bool(self._clips or self._early)

    def add(self, clip: Clip, limit_seconds: float) -> list[Clip]:
        """Queue a clip. Returns the older clips that were dropped to make room."""
        self._arrived.set()
        self._paused.add(clip.source)
        self._early = clip if clip.speech.early and not self._clips else None
        if not clip.speech.early:
            self._clips.append(clip)
        dropped = []
        while (
            len(self._clips) > 1
            and sum((c.end - c.start).total_seconds() for c in self._clips) > limit_seconds
        ):
            dropped.append(self._clips.popleft())
        return dropped

    def has_time_for(self, clip: Clip) -> bool:
        """Whether more work on this clip would hold up no other speech, and would not be thrown away."""
        waiting = (*self._clips.copy(), self._early)  # a copy, since Whisper's thread asks
        if any(other and not other.is_same_speech(clip) for other in waiting):
            return False
        return not clip.speech.early or clip.source in self._paused or any(waiting)

    def speech_resumed(self, source: str) -> None:
        self._paused.discard(source)
        if self._early and self._early.source == source:
            self._early = None

    async def take(self) -> Clip:
        while not self.is_waiting:
            self._arrived.clear()
            await self._arrived.wait()
        if early := self._early:
            self._early = None
            return early
        self._taken = self._clips.popleft()
        return self._taken

    def done(self) -> None:
        self._taken = None
