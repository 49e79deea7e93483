"""Audio and video files as devices save them, at any rate and with any number of channels."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.audio.voice import VoiceDetector
from jarvis_fsm.model.config import VoiceConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.held_file import AnyFile

if TYPE_CHECKING:
    from jarvis_fsm.audio.decoding import Track

LONGEST_HOURS = 24
_LONGEST_SECONDS = LONGEST_HOURS * 3600

_NO_SOUND = Text("no sound in it", "音声が入っていません")
_NOT_A_RECORDING = Text(
    "it is damaged, or not in a format that Jarvis reads (WAV, FLAC, Ogg, MP3, M4A, MP4, MOV, WebM)",
    "壊れているか、対応している形式（WAV、FLAC、Ogg、MP3、M4A、MP4、MOV、WebM）ではありません",
)


class Recording:
    """A file's sound, read a second at a time. Making one raises `JarvisError` if it cannot be read or is too long.

    A file that is damaged or breaks off gives what can be read. `damage` says so once `blocks` or `speech` has ended.
    """

    def __init__(self, path: AnyFile) -> None:
        self.path = path
        self.damage: Text | None = None
        with self._open() as track:
            if track.longer_than(_LONGEST_SECONDS):
                raise self._too_long()
            self._created = track.created
        with self._open() as track:
            next(track.durations())  # raises if nothing can be decoded

    @property
    def made_at(self) -> datetime | None:
        """The file's own date. A device whose clock was never set writes 1904 or 1970, which is no date."""
        with suppress(ValueError):
            if (made := datetime.fromisoformat(self._created)).year in YEARS:
                return made if made.tzinfo else made.replace(tzinfo=UTC)
        return None

    @cached_property
    def seconds(self) -> float:
        """The length of the sound. Headers can be missing or wrong, so the first use decodes the whole file."""
        seconds = 0.0
        with self._open() as track:
            for duration in track.durations():
                if (seconds := seconds + duration) > _LONGEST_SECONDS:
                    raise self._too_long()
        return seconds

    def blocks(self) -> Iterator[Samples]:
        seconds = 0.0
        with self._open() as track:
            for block in track.blocks():
                if (seconds := seconds + len(block) / SAMPLE_RATE) > _LONGEST_SECONDS:
                    raise self._too_long()
                yield block
            if track.damaged:
                self.damage = Text(
                    f"{self.path} is damaged or breaks off. Jarvis kept the {seconds:.0f} s that could be read.",
                    f"{self.path} は一部が壊れているか、途中で切れています。読めた {seconds:.0f} 秒分を使いました。",
                )

    def speech(self, config: VoiceConfig) -> Iterator[Speech]:
        detector = VoiceDetector(config)
        for block in self.blocks():
            yield from detector.feed(block)
        if last := detector.segmenter.flush():
            yield last

    @contextmanager
    def _open(self) -> Iterator["Track"]:
        from av import FFmpegError  # slow to import, and a microphone needs none of it

        from jarvis_fsm.audio.decoding import NoSoundError, open_track

        try:
            with open_track(self.path) as track:
                yield track
        except NoSoundError:
            raise self._unreadable(_NO_SOUND) from None
        except FFmpegError:
            raise self._unreadable(_NOT_A_RECORDING) from None
        except OSError as error:
            cause = error.strerror or str(error)
            raise self._unreadable(Text(cause, cause)) from None

    def _unreadable(self, cause: Text) -> JarvisError:
        return JarvisError(
            Text(
                f"Cannot read the audio file {self.path}: {cause.en}.",
                f"音声ファイル {self.path} を読めません: {cause.ja}。",
            ),
            ErrorCode.BAD_RECORDING,
        )

    def _too_long(self) -> JarvisError:
        return JarvisError(
            Text(
                f"{self.path} is longer than {LONGEST_HOURS} hours. Split it.",
                f"{self.path} が {LONGEST_HOURS} 時間を超えています。分割してください。",
            ),
            ErrorCode.TOO_LARGE,
        )
