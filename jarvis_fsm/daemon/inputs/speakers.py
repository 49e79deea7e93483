"""Who is speaking in the room: the speaker model, and the voices of the meeting in hand, which are dropped when it ends."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from jarvis_fsm.audio.segmenter import Segmenter, Speech
from jarvis_fsm.core.effects import Effect, Erase, Transitioned
from jarvis_fsm.core.meetings.finding import gap_of
from jarvis_fsm.daemon.inputs.base import Attending, Sink
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.meeting import Boundary
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.states import ListeningState
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.speech.speakers.labels import Labels
from jarvis_fsm.speech.speakers.turns import SpeakerModel, Turn, main_voice
from jarvis_fsm.speech.speakers.voices import Voiceprint
from jarvis_fsm.system.threads import in_thread


@dataclass(slots=True)
class _HeadStart:
    """The voiceprint of an utterance's opening, made while it was still being spoken."""

    seconds: float = 0
    making: asyncio.Task[None] | None = None
    voiceprint: Voiceprint | None = None


class RoomSpeakers:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._model = SpeakerModel(sink.settings.config.speakers)
        self.labels = Labels(sink.labels_in_use) if isinstance(sink, Attending) else Labels()
        self._head_starts: dict[tuple[str, float], _HeadStart] = {}  # by input, and when the speech began
        self._dropped_at = LONG_AGO
        self._gap: asyncio.TimerHandle | None = None
        if isinstance(sink, Attending):
            sink.observe(self._react)

    @property
    def model(self) -> SpeakerModel:
        if (config := self._sink.settings.config.speakers) != self._model.config:
            self._model = SpeakerModel(config)
            self.drop()
        return self._model

    def report(self) -> None:
        self._sink.alert("speakers", self.model.problem)

    def listen_ahead(self, source: str, segmenter: Segmenter) -> None:
        """Make a voiceprint of the speech in progress, if it has come far enough for another."""
        if (since := segmenter.speaking_since_seconds) is None or segmenter.in_pause or not self.model.is_on:
            return
        seconds, marks = (
            segmenter.position_seconds - since,
            self._sink.settings.rules.speakers.head_start_seconds,
        )
        ahead = self._head_starts.get((source, since), _HeadStart())
        if any(ahead.seconds < mark <= seconds for mark in marks) and (
            not ahead.making or ahead.making.done()
        ):
            self._head_starts[source, since], ahead.seconds = ahead, seconds
            ahead.making = asyncio.create_task(self._make(ahead, segmenter.so_far()))
            self._drop_after_a_gap()

    async def _make(self, ahead: _HeadStart, speech: Speech) -> None:
        ahead.voiceprint = main_voice(await self.turns(speech, split=False))

    def take_head_start(self, source: str, speech: Speech) -> Voiceprint | None:
        """Those of earlier speech, which was too short or was lost, go with it."""
        found = self._head_starts.get((source, speech.start_seconds))
        for key in [key for key in self._head_starts if key[0] == source and key[1] <= speech.start_seconds]:
            del self._head_starts[key]
        return found.voiceprint if found else None

    async def turns(self, speech: Speech, *, split: bool = True) -> list[Turn]:
        model, settings = self.model, self._sink.settings
        return (
            await in_thread(lambda: model.turns(speech, settings, split=split))
            if model.is_on
            else [Turn(speech)]
        )

    def attribute(self, said: Utterance, voiceprint: Voiceprint | None) -> Utterance:
        """Speech that was still waiting for Whisper when the voices were dropped gets no speaker, and leaves no voice."""
        if self._sink.paused or (said.origin is Origin.MICROPHONE and said.start < self._dropped_at):
            return said
        if voiceprint:
            self._drop_after_a_gap()
        return self.labels.attribute(said, voiceprint, self._sink.settings)

    def _drop_after_a_gap(self) -> None:
        if self._gap:
            self._gap.cancel()
        gap = gap_of(self._sink.settings.rules)
        self._gap = asyncio.get_running_loop().call_later(gap.total_seconds(), self.drop)

    def _react(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            match effect:
                case Boundary() | Transitioned(dest=ListeningState.PAUSED):
                    self.drop()
                case Erase(expired=False) if effect.track in (None, ROOM):
                    self.drop()

    def drop(self) -> None:
        """Drop every voiceprint. Whoever speaks next is someone new."""
        self.labels.drop()
        self._head_starts.clear()
        self._dropped_at = datetime.now(UTC)
