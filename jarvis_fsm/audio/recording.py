"""Audio files: WAV, FLAC, Ogg or MP3, at any rate and with any number of channels."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import soundfile

from jarvis_fsm.audio.samples import Resampler, Samples
from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.audio.voice import VoiceDetector
from jarvis_fsm.model.config import VoiceConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text


class Recording:
    """An audio file, read a second at a time. Making one raises `JarvisError` if the file cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as file:
            self.seconds: float = file.frames / file.samplerate
            if not len(file.read(1)):
                raise self._unreadable("no sound in it")

    def blocks(self) -> Iterator[Samples]:
        with self._open() as file:
            resample, last = Resampler(file.samplerate), False
            while not last:
                block = file.read(file.samplerate, dtype="float32", always_2d=True)
                last = len(block) < file.samplerate
                yield resample(block, last=last)

    def speech(self, config: VoiceConfig) -> Iterator[Speech]:
        detector = VoiceDetector(config)
        for block in self.blocks():
            yield from detector.feed(block)
        if last := detector.segmenter.flush():
            yield last

    @contextmanager
    def _open(self) -> Iterator[soundfile.SoundFile]:
        try:
            with self.path.open("rb") as raw:
                with _quiet_stderr():  # libmpg123 prints its own complaints about any file that it is offered
                    file = soundfile.SoundFile(raw)
                with file:
                    yield file
        except soundfile.LibsndfileError as error:
            raise self._unreadable(error.error_string.rstrip(".")) from None
        except OSError as error:
            raise self._unreadable(error.strerror or str(error)) from None

    def _unreadable(self, cause: str) -> JarvisError:
        return JarvisError(
            Text(
                f"Cannot read the audio file {self.path}: {cause}. Jarvis reads WAV, FLAC, Ogg and MP3.",
                f"音声ファイル {self.path} を読めません: {cause}。WAV、FLAC、Ogg、MP3 に対応しています。",
            ),
            ErrorCode.BAD_RECORDING,
        )


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
