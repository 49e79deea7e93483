"""The microphone as input. Capture and transcription run side by side, and neither waits for the other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from jarvis_fsm.audio.microphone import NO_SIGNAL, Microphone, default_input, listen_briefly
from jarvis_fsm.audio.samples import Samples, level
from jarvis_fsm.audio.segmenter import Segmenter, Speech
from jarvis_fsm.audio.voice import VoiceDetector
from jarvis_fsm.core.machines.microphone import TABLE, MicrophoneState, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.daemon.inputs.backlog import Clip
from jarvis_fsm.daemon.inputs.base import Sink
from jarvis_fsm.daemon.inputs.idle import IdlePause
from jarvis_fsm.daemon.inputs.transcriber import Transcriber
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.status import DEFAULT_INPUT, MICROPHONE, SECOND_INPUT, InputStatus
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.needs import Need
from jarvis_fsm.speech.models import Model
from jarvis_fsm.system.threads import in_thread

_STALL_SECONDS = 3
_REOPEN_SECONDS = 2
_CATCH_UP_SECONDS = 0.5  # longer than an idle microphone holds a block
_CHANGE_SHOWN_SECONDS = 600
_MEANWHILE = Text(
    " Meanwhile you can type on the dashboard, or try `make demo` (`jarvis demo`).",
    "それまではダッシュボードに入力するか、`make demo`（`jarvis demo`）を試せます。",
)
_STALLED = Text(
    "The microphone stopped delivering sound. Reopening it.",
    "マイクから音が届かなくなりました。開き直します。",
)


class MicrophoneInput:
    is_endless = True

    def __init__(self, settings: Settings) -> None:
        Model(settings.config.speech).check_if_present()

    async def run(self, sink: Sink) -> None:
        transcriber, idle = Transcriber(sink), IdlePause(sink)
        listener = _Listener(sink, transcriber, idle)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(transcriber.run())
            tasks.create_task(transcriber.models.run())
            tasks.create_task(idle.run(lambda: listener.is_open))
            tasks.create_task(_SecondListener(sink, transcriber, idle).capture())
            await listener.capture()


class _Listener:
    """Keeps one device open, cuts its sound into clips for the transcriber, and reports its state."""

    _need, _topic = Need.MICROPHONE, MICROPHONE

    def __init__(self, sink: Sink, transcriber: Transcriber, idle: IdlePause) -> None:
        self._sink, self._transcriber, self._idle = sink, transcriber, idle
        self._machine, self._state = Machine(TABLE), TABLE.initial
        self._name, self._signal = "microphone", False
        self._device = self._wanted(sink.settings)
        # Set from a change of device until opening the new one has been tried.
        self._switch: asyncio.Future[None] | None = None
        self._default: str | None = None  # the system's default input, while that is the one in use
        self._clearing: asyncio.TimerHandle | None = None

    async def capture(self) -> None:
        self._report()
        self._sink.keep(Restarter(self._need, self._change_device, self._sink.settings))
        while True:
            await self._until_wanted()
            blocks: asyncio.Queue[tuple[Samples, datetime]] = asyncio.Queue()
            if (microphone := await self._open(blocks)) is None:
                continue
            with closing(microphone):
                self._note_default(microphone.default)
                if self._transcriber.loaded:
                    async with asyncio.TaskGroup() as tasks:
                        stale = tasks.create_task(self._until_stale(microphone))
                        await self._listen(microphone, blocks, stale)
                        stale.cancel()
            # Whisper loads only once a device has opened, so that a machine with no microphone downloads nothing.
            if not self._transcriber.loaded:
                self._show(InputStatus(microphone.name, "loading"))
                await self._transcriber.load()

    def _wanted(self, settings: Settings) -> str | None:
        return settings.config.microphone.device

    @property
    def is_open(self) -> bool:
        return self._state in (MicrophoneState.LISTENING, MicrophoneState.NO_SIGNAL)

    @property
    def _is_off(self) -> bool:
        return self._sink.paused

    @property
    def _label(self) -> str | None:
        config = self._sink.settings.config.microphone
        return config.label if config.second_device else None

    def _show(self, status: InputStatus) -> None:
        self._sink.report(status)

    async def _until_wanted(self) -> None:
        while self._is_off:
            self._step(Trigger.PAUSE)
            if self._switch:  # the new device is tried on resuming
                self._switch.set_result(None)
                self._switch = None
            with suppress(TimeoutError):
                async with asyncio.timeout(_REOPEN_SECONDS):
                    await self._sink.changed()
        self._step(Trigger.RESUME)

    @asynccontextmanager
    async def _change_device(self, settings: Settings) -> AsyncIterator[str]:
        """Switch to the device that the settings name.

        Some devices allow only one listener, so the old one is closed first, and reopened if the new one fails.
        """
        old, self._device = self._device, self._wanted(settings)
        if self.is_open:
            self._switch = asyncio.get_running_loop().create_future()
            try:
                await self._switch
            except JarvisError:
                self._device = old
                raise
        yield self._name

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

    async def _until_stale(self, microphone: Microphone) -> None:
        """Return when opening it again would do better. PortAudio itself keeps to the device that it opened."""
        while True:
            await asyncio.sleep(self._sink.settings.config.microphone.recheck_seconds)
            if microphone.default and await in_thread(default_input) not in (None, microphone.default):
                return
            if self._state is MicrophoneState.NO_SIGNAL and await self._is_worth_reopening():
                return

    async def _is_worth_reopening(self) -> bool:
        """Try a new stream beside the silent one, which stays open: some inputs give zeros until someone speaks."""
        try:
            _, has_signal = await in_thread(partial(listen_briefly, self._device))
        except JarvisError:  # it is gone, or it allows only one listener
            return True
        await asyncio.sleep(_CATCH_UP_SECONDS)
        return has_signal and self._state is MicrophoneState.NO_SIGNAL

    def _note_default(self, default: str | None) -> None:
        """Say for a while that the default has changed, since the new one may not be in the room."""
        old, self._default = self._default, default
        if old is None or old == default:
            return
        if self._clearing:
            self._clearing.cancel()
        self._sink.alert(DEFAULT_INPUT, _followed(old, default) if default else None)
        self._clearing = asyncio.get_running_loop().call_later(
            _CHANGE_SHOWN_SECONDS, self._sink.alert, DEFAULT_INPUT, None
        )

    async def _listen(
        self,
        microphone: Microphone,
        blocks: asyncio.Queue[tuple[Samples, datetime]],
        stale: asyncio.Task[None],
    ) -> None:
        """Queue speech until Jarvis is paused, another stream is wanted, or blocks stop arriving from this one."""
        self._name, self._signal = microphone.name, False
        if self.is_open:
            self._report()
        detector = VoiceDetector(self._sink.settings.config.voice)
        segmenter, began, flat_seconds = detector.segmenter, datetime.now(UTC), 0.0
        with suppress(TimeoutError):
            while not (self._switch or self._is_off or stale.done()):
                async with asyncio.timeout(_STALL_SECONDS):
                    block, captured_at = await blocks.get()
                samples = microphone.resample(block)
                segmenter.config = self._sink.settings.config.voice
                ended = list(detector.feed(samples, early=True))
                # Taken afresh from each block, so that neither a drifting sound card nor sleep skews the times.
                began = captured_at - timedelta(seconds=segmenter.position_seconds)
                for speech in ended:
                    self._queue(speech, began)
                self._note_speaking(segmenter, began)
                self._transcriber.speakers.listen_ahead(self._name, segmenter)
                microphone.idle = segmenter.speaking_since_seconds is None
                flat_seconds = 0 if block.any() else flat_seconds + len(block) / microphone.rate
                self._note_signal(flat_seconds)
                self._meter(level(block))
        if speech_so_far := segmenter.flush():
            self._queue(speech_so_far, began)
        self._transcriber.note_speaking(self._name, None)
        self._meter(0)
        if not (self._switch or self._is_off or stale.done()):
            self._step(Trigger.LOSE, _STALLED)

    def _queue(self, speech: Speech, began: datetime) -> None:
        start, end = (began + timedelta(seconds=at) for at in (speech.start_seconds, speech.end_seconds))
        self._transcriber.add(Clip(speech, start, end, self._name, self._label))

    def _note_speaking(self, segmenter: Segmenter, began: datetime) -> None:
        if (since := segmenter.speaking_since_seconds) is not None:
            self._idle.note_speech()
        self._transcriber.note_speaking(
            self._name, None if since is None else began + timedelta(seconds=since)
        )
        if not segmenter.in_pause:
            self._transcriber.backlog.speech_resumed(self._name)

    def _note_signal(self, flat_seconds: float) -> None:
        self._step(Trigger.OPEN)
        if flat_seconds >= self._sink.settings.config.microphone.no_signal_seconds:
            self._step(Trigger.FLATLINE, f"{self._default or self._name}: " + NO_SIGNAL)
        elif not flat_seconds:
            self._step(Trigger.SOUND)
            if not self._signal:
                self._signal = True
                self._report()

    def _meter(self, level: float) -> None:
        self._sink.show_level(level)

    def _report(self) -> None:
        self._show(InputStatus(self._name, self._state, self._signal))

    def _step(self, trigger: Trigger, problem: Text | None = None) -> None:
        if state := self._machine.next(self._state, trigger, None):
            self._state = state
            self._report()
            self._sink.alert(self._topic, problem)
        elif trigger is Trigger.FLATLINE:  # the silent device may be another by now
            self._sink.alert(self._topic, problem)


class _SecondListener(_Listener):
    """Listens to `microphone.second_device`, when one is named.

    That is usually the system's sound or a loopback, which gives exact zeros whenever nothing plays, so silence is not reported as a fault.
    """

    _need, _topic = Need.SECOND_INPUT, SECOND_INPUT

    def _wanted(self, settings: Settings) -> str | None:
        return settings.config.microphone.second_device

    @property
    def _is_off(self) -> bool:
        return self._sink.paused or not self._device

    @property
    def _label(self) -> str:
        return self._sink.settings.config.microphone.second_label

    def _show(self, status: InputStatus) -> None:
        self._sink.report_second(status if self._device else None)

    def _meter(self, level: float) -> None:
        pass

    def _step(self, trigger: Trigger, problem: Text | None = None) -> None:
        if trigger is not Trigger.FLATLINE:
            super()._step(trigger, problem)


def _followed(old: str, new: str) -> Text:
    return Text(
        f"The default input changed from {old} to {new}, and Jarvis now listens to that. To keep one, name it under microphone.device.",
        f"既定の入力が {old} から {new} に変わったため、そちらを聞いています。固定するには microphone.device で指定してください。",
    )
