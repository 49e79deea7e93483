"""Live speech to text: the backlog, and the one Whisper worker that works through it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import datetime
from functools import partial

from loguru import logger

from jarvis_fsm.core.events import Heard, SpeechLost, Transcribing
from jarvis_fsm.daemon.inputs.backlog import Backlog, Clip
from jarvis_fsm.daemon.inputs.base import Sink
from jarvis_fsm.daemon.inputs.model_keeper import ModelKeeper
from jarvis_fsm.daemon.inputs.speakers import RoomSpeakers
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.status import WORKER_LOST
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.needs import Need
from jarvis_fsm.speech.models import smaller_than
from jarvis_fsm.speech.speakers.addressed import Addressed, is_attributed
from jarvis_fsm.speech.speakers.turns import Turn, main_voice
from jarvis_fsm.speech.utterances import Voiced
from jarvis_fsm.speech.whisper import TEXT_ONLY, Transcription, Whisper
from jarvis_fsm.system.threads import in_thread

_LOOK_SECONDS = 1


class Transcriber:
    """Transcribes the clips of every microphone in turn, and submits each as a `Heard` event."""

    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self.backlog = Backlog()
        self._whisper: Restarter[Whisper] | None = None
        self.models = ModelKeeper(sink)
        self.speakers, self._addressed = RoomSpeakers(sink), Addressed()
        self._early: dict[str, tuple[Clip, Transcription]] = {}
        self._speaking_since: dict[str, datetime] = {}
        self._loading = asyncio.Lock()
        self._announced: datetime | None = None
        self._asked_to_pause: datetime | None = None

    @property
    def loaded(self) -> bool:
        return self._whisper is not None

    async def load(self) -> None:
        async with self._loading:
            if self._whisper is None:
                whisper = Restarter(Need.WHISPER, self._start_whisper, self._sink.settings)
                await whisper.start()
                self._whisper = whisper
                self._sink.keep(whisper)
                self.models.watch(whisper)

    def add(self, clip: Clip) -> None:
        self.models.note_speech()
        for lost in self.backlog.add(clip, self._sink.settings.config.microphone.backlog_seconds):
            self._lose(lost, "backlog", _behind(self.models.in_use))
        if not clip.speech.early:
            self._speaking_since.pop(clip.source, None)

    def note_speaking(self, source: str, since: datetime | None) -> None:
        if since:
            self.models.note_speech()
            self._speaking_since.setdefault(source, since)
        else:
            self._speaking_since.pop(source, None)
        self._announce()

    async def run(self) -> None:
        self.speakers.report()
        while True:
            clip = await self._next_clip()
            if self._sink.paused and self._asked_to_pause and clip.start >= self._asked_to_pause:
                self.backlog.done()  # said after "stop listening", and before Whisper had got that far
                self._announce()
                continue
            try:
                heard = await self._transcribe(clip)
            except JarvisError as error:
                if not clip.speech.early:
                    self._lose(clip, WORKER_LOST, error.text)
            else:
                await self._deliver(clip, heard)
            self.backlog.done()
            self._announce()

    async def _next_clip(self) -> Clip:
        """Wait for a clip. A worker that dies meanwhile is replaced, so that the next call does not wait for one to load."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    return await self.backlog.take()
            if self._whisper:
                await self._revive(self._whisper)

    async def _revive(self, restarter: Restarter[Whisper]) -> None:
        if restarter.current and not restarter.current.is_alive:
            async with restarter.use() as whisper:
                assert whisper
                logger.debug("The Whisper worker has gone. Starting another.")
                try:
                    await in_thread(whisper.revive)
                except JarvisError as error:
                    self._sink.alert(WORKER_LOST, error.text)
                else:
                    self._sink.alert(WORKER_LOST, None)

    async def _transcribe(self, clip: Clip) -> Transcription:
        early = self._early.pop(clip.source, None)
        if early and early[0].is_same_speech(clip):
            return early[1]
        assert self._whisper
        async with self._whisper.use() as whisper:
            assert whisper
            judge, has_time = Judge(self._sink.settings.rules), partial(self.backlog.has_time_for, clip)
            return await in_thread(partial(whisper.transcribe, clip.speech.samples, judge, has_time))

    async def _deliver(self, clip: Clip, heard: Transcription) -> None:
        if clip.speech.early:
            self._early[clip.source] = clip, heard
            return
        for said, voiceprint in await self._by_speaker(clip, heard):
            self._asked_to_pause = None
            was_paused = self._sink.paused
            self._sink.submit(Heard(self.speakers.attribute(said, voiceprint)))
            if self._sink.paused and not was_paused:
                self._asked_to_pause = said.end
        self.speakers.report()
        self.backlog.done()
        self._sink.alert(WORKER_LOST, None)
        if self.backlog.oldest is None:
            self._sink.alert("backlog", None)

    async def _by_speaker(self, clip: Clip, heard: Transcription) -> list[Voiced]:
        """The clip's lines. One that is meant for Jarvis goes at once, with the voiceprint that is at hand."""
        head_start = self.speakers.take_head_start(clip.source, clip.speech)
        if not heard.text:
            return []
        whole, judge = _utterance(clip, heard), Judge(self._sink.settings.rules)
        if not (self.speakers.model.is_on and is_attributed(whole, judge)):
            return [(whole, None)]
        if self._addressed.includes(whole, judge):
            return [(whole, head_start)]
        turns = await self.speakers.turns(clip.speech)
        parts = await self._apart(clip, turns) if len(turns) > 1 else []
        spoken = [
            (said, voiceprint) for said, voiceprint in parts if said.text and not judge(said.text).noise
        ]
        return spoken or [(whole, main_voice(turns))]

    async def _apart(self, clip: Clip, turns: list[Turn]) -> list[Voiced]:
        """Each turn written down by itself. This is given up when newer speech waits, since that may be a call."""
        parts: list[Voiced] = []
        for turn in turns:
            if self.backlog.is_waiting:
                return []
            try:
                heard = await self._transcribe(part := clip.part(turn.speech))
            except JarvisError:
                return []
            parts.append((_utterance(part, heard), turn.voiceprint))
        return parts

    def _lose(self, clip: Clip, topic: str, why: Text) -> None:
        self._sink.submit(SpeechLost(clip.start, clip.end, clip.source))
        self._sink.alert(topic, why)

    def _announce(self) -> None:
        since = min(filter(None, (self.backlog.oldest, *self._speaking_since.values())), default=None)
        if since != self._announced:
            self._announced = since
            self._sink.submit(Transcribing(since))

    @asynccontextmanager
    async def _start_whisper(self, settings: Settings) -> AsyncIterator[Whisper]:
        with closing(Whisper(await self.models.to_start_with(settings))) as whisper:
            await in_thread(whisper.start)
            self._sink.alert("decoder", None if whisper.asks_decoder else TEXT_ONLY)
            yield whisper


def _utterance(clip: Clip, heard: Transcription) -> Utterance:
    return Utterance(
        heard.text,
        clip.start,
        clip.end,
        clip.source,
        Origin.MICROPHONE,
        clip.label,
        clip.speech.cut,
        heard.opinions,
    )


def _behind(model: str) -> Text:
    text = Text(
        "Whisper cannot keep up, and some speech was dropped. ",
        "Whisper が追いつかず、一部の発話を捨てました。",
    )
    if smaller := smaller_than(model):
        return text + Text(f"Set speech.model to {smaller}.", f"speech.model を {smaller} にしてください。")
    return text + Text("Close other programs.", "ほかのプログラムを終了してください。")
