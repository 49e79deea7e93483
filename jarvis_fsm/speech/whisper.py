"""Supervising the worker process, whichever engine runs Whisper in it. Every method blocks, and `close` may be called from any thread."""

import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from loguru import logger

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.native_process import NativeProcess
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import ask_decoder, weigh
from jarvis_fsm.hearing.noise import loops
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.hearing.terms_by_ear import with_terms
from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import Opinion
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.speech import FULL_WINDOW, NO_GPU, WORKER_MODULE
from jarvis_fsm.speech.features import levelled
from jarvis_fsm.speech.machine import tries_metal
from jarvis_fsm.speech.models import Model
from jarvis_fsm.system.language import local

MOST_THREADS = 4
_LOWEST_PRIORITY = 19
_SHORTEST_SENTENCE = 8  # letters; people do say a shorter phrase twice
_LONGEST_BACK_OFF_SECONDS = 60
_SILENCE: Samples = np.zeros(
    SAMPLE_RATE, np.float32
)  # Metal can load a model, and fail only at its first pass
TEXT_ONLY = Text(
    "Whisper's decoder cannot be asked about the name here, so Jarvis matches on the text alone, and misses more calls.",
    "この環境では Whisper のデコーダに名前を確認できないため、文字だけで判定します。聞き逃しが増えます。",
)
_OFF_METAL = Text(
    "Whisper did not start on Metal, so it is trying the processor, which is slower. Set speech.gpu to false to start there.",
    "Whisper を Metal で起動できなかったため、CPU で試します（遅くなります）。最初から CPU を使うには speech.gpu を false にしてください。",
)


@dataclass(frozen=True, slots=True)
class Transcription:
    """The text of one utterance, and how much its sound resembled the name."""

    text: str
    opinions: tuple[Opinion, ...] = ()

    @property
    def name_score(self) -> float | None:
        return max((opinion.score for opinion in self.opinions if opinion.is_of_name), default=None)


class WorkerLostError(JarvisError):
    def __init__(self, status: int | None) -> None:
        super().__init__(
            Text(
                f"Whisper crashed or hung (status {status}). Try another speech.model.",
                f"Whisper が異常終了したか応答しません（ステータス {status}）。別の speech.model を試してください。",
            ),
            ErrorCode.SPEECH_FAILED,
        )
        self.status = status


class Whisper:
    """Turns speech into text in a worker process, and replaces the worker when it is lost.

    Making one checks a model that is already on disk. `start` fetches one that is not, and loads it.
    One `in_background` leaves the processor to whatever else wants it, such as the Whisper that hears the room.
    """

    def __init__(self, config: SpeechConfig, *, in_background: bool = False) -> None:
        self.config, self._in_background = config, in_background
        self.model = Model(config)
        self._worker: NativeProcess | None = None
        self._closed = threading.Event()
        self._losses = 0  # since the last speech that was transcribed
        self._heard_bare_name = False
        self._has_heard_talk = False  # the present worker
        self._on_metal = config.gpu and tries_metal(self.model.engine_name)
        self.asks_decoder = True  # becomes False if the engine cannot score the name here
        self.model.check_if_present()

    @property
    def pid(self) -> int | None:
        return self._worker.process.pid if self._worker else None

    @property
    def is_alive(self) -> bool:
        return self._worker is not None and self._worker.process.poll() is None

    @property
    def _first_window(self) -> int:
        """The first pass may be the rougher one only if a second can follow it."""
        config = self.config
        is_followed = config.careful and self.asks_decoder
        return min(config.quick_window, config.smallest_window) if is_followed else config.smallest_window

    def start(self) -> None:
        if self._worker:
            return
        if self.model.needs_download:
            from jarvis_fsm.speech.download import download

            download(self.model)
        else:
            self.model.check()
        try:
            self._spawn()
        except WorkerLostError as error:
            raise self.model.unusable(f"Whisper crashed loading it, status {error.status}") from None

    def transcribe(
        self, samples: Samples, judge: Judge, has_time: Callable[[], bool] = lambda: True
    ) -> Transcription:
        """Write down one utterance and weigh the name in it. A worker that dies is replaced, and given the same speech once more.

        Whatever is meant for Jarvis comes from the quick pass. Other talk is searched again if it then `has_time`.
        """
        try:
            return self._transcribe(samples, judge, has_time)
        except WorkerLostError as error:
            logger.debug("{} Starting another.", error)
            return self._transcribe(samples, judge, has_time)

    def revive(self) -> None:
        """Replace a worker that has gone: at once the first time, and then after 1, 2, 4… seconds."""
        if not self.is_alive:
            self._kill()
            self._losses += 1
            self._closed.wait(min(2 ** (self._losses - 1) // 2, _LONGEST_BACK_OFF_SECONDS))
            self._spawn()

    def close(self) -> None:
        self._closed.set()
        self._kill()

    def _transcribe(self, samples: Samples, judge: Judge, has_time: Callable[[], bool]) -> Transcription:
        config = self.config
        self.revive()
        self._has_heard_talk = True
        decode = partial(
            self._call,
            "transcribe",
            levelled(samples),
            language=config.language,
            choices=config.auto_languages,
        )
        text = decode(smallest_window=self._first_window)
        if _loops(text, judge):
            text = decode(smallest_window=FULL_WINDOW)
        self._losses = 0
        if not (text and self.asks_decoder):
            return Transcription(text)
        heard = self._with_opinions(text, judge)
        kind = weigh(judge, heard.text, heard.opinions).kind
        follows_the_name, self._heard_bare_name = self._heard_bare_name, kind is Kind.AWAIT
        if kind is not Kind.IGNORE or follows_the_name or not (config.careful and has_time()):
            return heard
        better = self._call("reconsider", smallest_window=config.smallest_window)
        return heard if better in ("", text) or _loops(better, judge) else self._with_opinions(better, judge)

    def _with_opinions(self, text: str, judge: Judge) -> Transcription:
        shifts, name = judge.rules.wake.acoustic.model_shifts, self.model.name
        score = partial(self._score, shifts.get(name, 0) + shifts.get(f"{name} {self.model.engine_name}", 0))
        text = with_terms(judge, text, score)
        opinions = ask_decoder(
            judge,
            text,
            score,
            lambda before, word: self._call("complete", before=before, word=word),
        )
        return Transcription(text, opinions)

    def _score(self, shift: float, before: str, word: str) -> float:
        return float(self._call("score", before=before, word=word)) + shift

    def _spawn(self) -> None:
        """Start a worker. If it fails on Metal, this and every later one runs on the processor."""
        if self._on_metal:
            try:
                self._launch()
                self._call(
                    "transcribe", _SILENCE, language="en", choices=[], smallest_window=self._first_window
                )
            except JarvisError as error:
                if self._closed.is_set() or error.code == ErrorCode.BAD_SETTINGS:
                    raise
                self._on_metal = False
                logger.warning("{}", local(_OFF_METAL))
        if not self._worker:
            self._launch()
        self._try_decoder()

    def _try_decoder(self) -> None:
        """Test the worker's scoring of the name. If the test kills it, start another that does without."""
        if not self.asks_decoder:
            return
        with suppress(WorkerLostError):
            if self._call("try_decoder"):
                return
        self.asks_decoder = False
        if not self._worker:
            self._launch()
        logger.warning("{}", local(TEXT_ONLY))

    def _launch(self) -> None:
        if self._closed.is_set():
            raise WorkerLostError(None)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        threads = self.config.threads or min(MOST_THREADS, cores)
        self._has_heard_talk = False
        self._worker = worker = NativeProcess(
            WORKER_MODULE,
            *(str(self.model.path), str(threads), self.model.engine_name),
            environment=None if self._on_metal else {**os.environ, NO_GPU: "1"},
        )
        if self._in_background:
            os.setpriority(os.PRIO_PROCESS, self._worker.process.pid, _LOWEST_PRIORITY)
        known = self._call("languages")
        if known is None:
            self._kill()
            logger.debug("Whisper did not load the model: {}", worker.complaint)
            raise self.model.unusable("Whisper cannot load it")
        if unknown := ", ".join(
            sorted({*self.config.auto_languages, *{self.config.language} - {"auto"}} - set(known))
        ):
            self._kill()
            raise JarvisError(
                Text(
                    f"Whisper knows no language “{unknown}”. Mend speech.language.",
                    f"言語「{unknown}」は使えません。speech.language を直してください。",
                ),
                ErrorCode.BAD_SETTINGS,
            )

    def _call(self, method: str, samples: Samples | None = None, **arguments: object) -> Any:
        if (worker := self._worker) is None:
            raise WorkerLostError(None)
        request = {"do": method, **arguments} | ({} if samples is None else {"samples": len(samples)})
        data = json.dumps(request).encode() + b"\n" + (b"" if samples is None else samples.tobytes())
        if (reply := worker.reply(self.config.timeout_seconds, data)) is None:
            self._kill()
            if not self._has_heard_talk:  # after that, what it wrote might quote some
                logger.debug("Whisper ended with status {}: {}", worker.process.returncode, worker.complaint)
            raise WorkerLostError(worker.process.returncode)
        return reply["result"]

    def _kill(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()


def _loops(text: str, judge: Judge) -> bool:
    """In a short window Whisper may repeat a phrase without end, or write the whole sentence twice."""
    noise, written = judge.rules.ng.noise, letters(normalise(text))
    first_half = written[: len(written) // 2]
    is_doubled = len(first_half) >= _SHORTEST_SENTENCE and written == first_half * 2
    return is_doubled or loops(written, noise.loop_repeats, noise.loop_percent)
