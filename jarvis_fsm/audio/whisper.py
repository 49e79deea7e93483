"""Supervising the Whisper worker. Every method blocks, and `close` may be called from any thread."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from loguru import logger

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.models import Model
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.hearing.noise import loops
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.rules import NoiseRules
from jarvis_fsm.model.text import JarvisError, Text

_MOST_THREADS = 4


class WorkerLostError(JarvisError):
    def __init__(self, status: int | None) -> None:
        super().__init__(
            Text(
                f"Whisper crashed or hung (status {status}). Try another speech.model.",
                f"Whisper が異常終了したか応答しません（ステータス {status}）。別の speech.model を試してください。",
            )
        )
        self.status = status


class Whisper:
    """Making one checks a model that is already on disk. `start` fetches one that is not, and loads it."""

    def __init__(self, config: SpeechConfig, patience_seconds: float = 120) -> None:
        self.config, self._patience_seconds = config, patience_seconds
        self.model = Model(config)
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.model.check_if_present()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self) -> None:
        if self._process:
            return
        if self.model.needs_download:
            from jarvis_fsm.audio.download import download  # slow to import, and needed once

            download(self.model)
        else:
            self.model.check()
        try:
            self._spawn()
        except WorkerLostError as error:
            raise self.model.unusable(f"Whisper crashed loading it, status {error.status}") from None

    def transcribe(self, samples: Samples, noise: NoiseRules) -> str:
        """A worker that dies is replaced, and given the same speech once more."""
        try:
            text = self._decode(samples, full_window=False)
        except WorkerLostError as error:
            logger.debug("{} Starting another.", error)
            text = self._decode(samples, full_window=False)
        if loops(letters(normalise(text)), noise.loop_repeats, noise.loop_percent):
            return self._decode(samples, full_window=True)
        return text

    def close(self) -> None:
        self._closed = True
        self._kill()

    def _decode(self, samples: Samples, *, full_window: bool) -> str:
        process = self._process or self._spawn()
        header = json.dumps({"samples": len(samples), "full_window": full_window}).encode()
        patience = self._patience_seconds * max(1, len(samples) / SAMPLE_RATE / 10)
        return str(self._exchange(process, header + b"\n" + samples.tobytes(), patience)["text"])

    def _spawn(self) -> subprocess.Popen[bytes]:
        if self._closed:
            raise WorkerLostError(None)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        threads = self.config.threads or min(_MOST_THREADS, cores)
        arguments = (str(self.model.path), self.config.language, str(threads))
        self._process = process = subprocess.Popen(
            (sys.executable, "-P", "-m", "jarvis_fsm.audio.worker", *arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the daemon, which then ends the worker
        )
        error = self._exchange(process, b"", self._patience_seconds).get("error")
        if error is None:
            return process
        self._kill()
        if error == "language":
            language = self.config.language
            raise JarvisError(
                Text(
                    f"Whisper knows no language “{language}”. Mend speech.language.",
                    f"言語「{language}」は使えません。speech.language を直してください。",
                )
            )
        raise self.model.unusable("Whisper cannot load it")

    def _exchange(self, process: subprocess.Popen[bytes], request: bytes, seconds: float) -> dict[str, Any]:
        assert process.stdin and process.stdout  # noqa: PT018
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return dict(json.loads(process.stdout.readline()))
        except (OSError, ValueError):
            self._kill()
            raise WorkerLostError(process.returncode) from None
        finally:
            watchdog.cancel()

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes the pipes, and waits
                pass
