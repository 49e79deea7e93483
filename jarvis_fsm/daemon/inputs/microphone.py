"""The microphone as input. Capture and transcription run side by side, and neither waits for the other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.microphone import NO_SIGNAL, Microphone
from jarvis_fsm.audio.models import Model
from jarvis_fsm.audio.samples import Samples, level
from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.audio.voice import VoiceDetector
from jarvis_fsm.audio.whisper import Whisper
from jarvis_fsm.core.events import Heard, Transcribing
from jarvis_fsm.core.machines.microphone import TABLE, MicrophoneState, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.daemon.inputs.backlog import Backlog, Clip
from jarvis_fsm.daemon.inputs.base import InputStatus, Sink
from jarvis_fsm.daemon.keeper import Keeper
from jarvis_fsm.daemon.threads import in_thread
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.needs import Need

_STALL_SECONDS = 3
_REOPEN_SECONDS = 2
_MEANWHILE = Text(
    " Meanwhile you can type on the dashboard, or try `make demo` (`jarvis demo`).",
    "それまではダッシュボードに入力するか、`make demo`（`jarvis demo`）を試せます。",
)
_STALLED = Text(
    "The microphone stopped delivering sound. Reopening it.",
    "マイクから音が届かなくなりました。開き直します。",
)
_BEHIND = Text(
    "Whisper cannot keep up, and some speech was dropped. Choose a smaller speech.model.",
    "Whisper が追いつかず、一部の発話を捨てました。小さい speech.model を選んでください。",
)


class MicrophoneInput:
    def __init__(self, settings: Settings) -> None:
        Model(settings.config.speech).check_if_present()

    async def run(self, sink: Sink) -> None:
        listener = _Listener(sink)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(listener.transcribe())
            await listener.capture()


@asynccontextmanager
async def _start_whisper(settings: Settings) -> AsyncIterator[Whisper]:
    with closing(Whisper(settings.config.speech)) as whisper:
        await in_thread(whisper.start)
        yield whisper


class _Listener:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._machine, self._state = Machine(TABLE), TABLE.initial
        self._name = "microphone"
        self._device = sink.settings.config.microphone.device
        self._switch: asyncio.Future[None] | None = (
            None  # a change of device, until its opening has been tried
        )
        self._whisper: Keeper[Whisper] | None = None
        self._backlog = Backlog()
        self._speaking_since: datetime | None = None
        self._announced: datetime | None = None

    async def capture(self) -> None:
        self._sink.report(InputStatus(self._name, self._state))
        self._sink.keep(Keeper(Need.MICROPHONE, self._change_device, self._sink.settings))
        while True:
            await self._while_paused()
            blocks: asyncio.Queue[tuple[Samples, datetime]] = asyncio.Queue()
            if (microphone := await self._open(blocks)) is None:
                continue
            with closing(microphone):
                if self._whisper:
                    await self._listen(microphone, blocks)
            if not self._whisper:  # only now, so that a machine with no microphone downloads nothing
                self._sink.report(InputStatus(microphone.name, "loading"))
                whisper = Keeper(Need.WHISPER, _start_whisper, self._sink.settings)
                await whisper.start()
                self._whisper = whisper
                self._sink.keep(whisper)

    async def _while_paused(self) -> None:
        while self._sink.paused:
            self._step(Trigger.PAUSE)
            if self._switch:  # the new device is tried on resuming
                self._switch.set_result(None)
                self._switch = None
            await self._sink.changed()
        self._step(Trigger.RESUME)

    @asynccontextmanager
    async def _change_device(self, settings: Settings) -> AsyncIterator[str]:
        """PortAudio must restart to see a new device, so the old one is closed first, and reopened if the new one fails."""
        old, self._device = self._device, settings.config.microphone.device
        if self._state in (MicrophoneState.LISTENING, MicrophoneState.NO_SIGNAL):
            self._switch = asyncio.get_running_loop().create_future()
            try:
                await self._switch
            except JarvisError:
                self._device = old
                raise
        yield self._name

    async def transcribe(self) -> None:
        while True:
            clip = await self._backlog.take()
            text, problem = "", None
            try:
                assert self._whisper
                async with self._whisper.use() as whisper:
                    assert whisper
                    text = await in_thread(
                        partial(whisper.transcribe, clip.samples, self._sink.settings.rules.ng.noise)
                    )
            except JarvisError as error:
                problem = error.text
            if text:
                self._sink.submit(
                    Heard(Utterance(text, clip.start, clip.end, clip.source, Origin.MICROPHONE, cut=clip.cut))
                )
            self._backlog.done()
            if problem or self._backlog.oldest is None:
                self._sink.alert("whisper", problem)
            self._announce()

    async def _open(self, blocks: asyncio.Queue[tuple[Samples, datetime]]) -> Microphone | None:
        loop = asyncio.get_running_loop()

        def on_block(block: Samples) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(blocks.put_nowait, (block, datetime.now(UTC)))

        switch, self._switch = self._switch, None
        try:
            microphone = await in_thread(partial(Microphone, self._device, on_block))
        except JarvisError as error:
            if switch:
                switch.set_exception(error)
            else:
                self._step(Trigger.LOSE, error.text + _MEANWHILE)
            await asyncio.sleep(0 if switch else _REOPEN_SECONDS)
            return None
        if switch:
            switch.set_result(None)
        return microphone

    async def _listen(self, microphone: Microphone, blocks: asyncio.Queue[tuple[Samples, datetime]]) -> None:
        """Return on a pause, when another device is wanted, or when the stream dies, which it does by falling quiet."""
        self._name = microphone.name
        if self._state in (MicrophoneState.LISTENING, MicrophoneState.NO_SIGNAL):
            self._sink.report(InputStatus(self._name, self._state))
        detector = VoiceDetector(self._sink.settings.config.voice)
        segmenter, began, flat_seconds = detector.segmenter, datetime.now(UTC), 0.0
        with suppress(TimeoutError):
            while not (self._switch or self._sink.paused):
                async with asyncio.timeout(_STALL_SECONDS):
                    block, captured_at = await blocks.get()
                samples = microphone.resample(block)
                segmenter.config = self._sink.settings.config.voice
                ended = list(detector.feed(samples))
                # Taken afresh from each block, so that neither a drifting sound card nor sleep skews the times.
                began = captured_at - timedelta(seconds=segmenter.position_seconds)
                for speech in ended:
                    self._queue(speech, began)
                self._note_speaking(segmenter.speaking_since_seconds, began)
                flat_seconds = 0 if block.any() else flat_seconds + len(samples) / SAMPLE_RATE
                self._note_signal(flat_seconds)
                self._sink.show_level(level(block))
        if speech_so_far := segmenter.flush():
            self._queue(speech_so_far, began)
        self._note_speaking(None, began)
        self._sink.show_level(0)
        if not (self._switch or self._sink.paused):
            self._step(Trigger.LOSE, _STALLED)

    def _queue(self, speech: Speech, began: datetime) -> None:
        start, end = (began + timedelta(seconds=at) for at in (speech.start_seconds, speech.end_seconds))
        clip = Clip(speech.samples, start, end, speech.cut, self._name)
        self._speaking_since = None
        if self._backlog.add(clip, self._sink.settings.config.microphone.backlog_seconds):
            self._sink.alert("whisper", _BEHIND)

    def _note_speaking(self, since_seconds: float | None, began: datetime) -> None:
        if since_seconds is None:
            self._speaking_since = None
        elif self._speaking_since is None:
            self._speaking_since = began + timedelta(seconds=since_seconds)
        self._announce()

    def _note_signal(self, flat_seconds: float) -> None:
        self._step(Trigger.OPEN)
        if flat_seconds >= self._sink.settings.config.microphone.no_signal_seconds:
            self._step(Trigger.FLATLINE, NO_SIGNAL)
        elif not flat_seconds:
            self._step(Trigger.SOUND)

    def _announce(self) -> None:
        since = self._backlog.oldest or self._speaking_since
        if since != self._announced:
            self._announced = since
            self._sink.submit(Transcribing(since))

    def _step(self, trigger: Trigger, problem: Text | None = None) -> None:
        if state := self._machine.next(self._state, trigger, None):
            self._state = state
            self._sink.report(InputStatus(self._name, state))
            self._sink.alert("microphone", problem)
