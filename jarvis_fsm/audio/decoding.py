"""Decoding the sound track of a local audio or video file with PyAV, a second at a time."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Resampler, Samples, in_phase
from jarvis_fsm.system.held_file import AnyFile

# FFmpeg's names for containers that hold their own sound. A playlist is refused before it can open what it names.
_CONTAINERS = "aac,aiff,amr,asf,au,avi,caf,flac,ircam,matroska,mov,mp3,nistsphere,ogg,voc,w64,wav"
_OPTIONS = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "file", "enable_drefs": "0"}

# A jump in the timestamps is a pause in the recording. A shorter one is jitter, and a longer one a wrong timestamp.
_SHORTEST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 3600
_LENGTH_TOLERANCE_SECONDS = 0.5  # encoders pad, so a stated length is not exact
_UNKNOWN_RIFF_SIZES = (0x7FFFFFFF, 0xFFFFFFFF)


class NoSoundError(Exception):
    """The file has no sound track, or nothing in it can be decoded."""


class _Piece(NamedTuple):
    """A decoded frame, and the silence before it."""

    frame: av.AudioFrame
    pause_seconds: float
    stretch: int  # goes up at each pause, and at each change of rate, channels or sample format


class Track:
    """One pass over a file's main sound track. After the pass, `damaged` says whether any of it was lost."""

    def __init__(self, container: av.container.InputContainer, *, open_ended: bool) -> None:
        stream = container.streams.best("audio")
        if not isinstance(stream, av.AudioStream):
            raise NoSoundError
        self._container, self._stream, self._open_ended = container, stream, open_ended
        self.damaged = False

    @property
    def stated_seconds(self) -> float | None:
        """The length that the header gives. None if it gives none, or FFmpeg has only guessed it from the bit rate."""
        container, stream = self._container, self._stream
        # Only an MP3 with a length header has a start time, which is its encoder's delay.
        guessed = container.format.name in ("aac", "amr", "mp3") and not stream.start_time
        if guessed or self._open_ended:
            return None
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
        if container.duration and len(container.streams) == 1:
            return container.duration / av.time_base - (container.start_time or 0) / av.time_base
        return None

    @property
    def created(self) -> str:
        """When the device says that it began recording, as ISO 8601. Most files do not say."""
        return self._container.metadata.get("creation_time", "")

    def longer_than(self, seconds: float) -> bool:
        """Check the length without decoding: by the header, or else by adding up the packets."""
        if (stated := self.stated_seconds) is not None:
            return stated > seconds
        left = math.ceil(seconds / (self._stream.time_base or 1))
        return any((left := left - (packet.duration or 0)) < 0 for packet in self._packets())

    def durations(self) -> Iterator[float]:
        """The seconds that each frame adds to `blocks`, without the cost of converting it."""
        return (pause + frame.samples / frame.sample_rate for frame, pause, _ in self._pieces())

    def blocks(self) -> Iterator[Samples]:
        for _, pieces in groupby(self._pieces(), key=lambda piece: piece.stretch):
            first = next(pieces)
            yield from _silence(first.pause_seconds)
            frames = (piece.frame for piece in chain([first], pieces))
            yield from _converted(frames, first.frame.sample_rate)

    def _pieces(self) -> Iterator[_Piece]:
        seconds, stretch, last_form, expected = 0.0, 0, None, None
        for frame in self._frames():
            jump = 0.0 if frame.time is None or expected is None else frame.time - expected
            pause = jump if _SHORTEST_PAUSE_SECONDS < jump < _LONGEST_PAUSE_SECONDS else 0.0
            form = (frame.sample_rate, frame.layout.name, frame.format.name)
            if pause or form != last_form:
                stretch, last_form = stretch + 1, form
            length = frame.samples / frame.sample_rate
            expected = None if frame.time is None else frame.time + length
            seconds += pause + length
            yield _Piece(frame, pause, stretch)
        if not seconds:
            raise NoSoundError
        if seconds < (self.stated_seconds or 0) - _LENGTH_TOLERANCE_SECONDS:
            self.damaged = True

    def _frames(self) -> Iterator[av.AudioFrame]:
        for packet in self._packets():
            if packet.is_corrupt and not self._open_ended:
                self.damaged = True
            try:
                yield from self._stream.decode(packet)
            except av.FFmpegError:
                self.damaged = True

    def _packets(self) -> Iterator["av.Packet[av.AudioStream]"]:
        try:
            yield from self._container.demux(self._stream)
        except av.FFmpegError:
            self.damaged = True


@contextmanager
def open_track(path: AnyFile) -> Iterator[Track]:
    """Open a file's sound. Raises `OSError`, `av.FFmpegError` or `NoSoundError` if there is none to be had."""
    open_ended = _is_unfinished_wav(path)
    options = _OPTIONS | {"ignore_length": str(int(open_ended))}
    # The prefix keeps a name with a colon in it from being read as a URL.
    source = f"file:{path}" if isinstance(path, Path) else path.open("rb")
    with av.open(source, "r", container_options=options, metadata_errors="replace") as container:
        yield Track(container, open_ended=open_ended)


def _is_unfinished_wav(path: AnyFile) -> bool:
    """Whether a WAV's recorder stopped before it wrote the final size, so that the sound runs to the end of the file."""
    with path.open("rb") as file:
        head = file.read(8)
    size = int.from_bytes(head[4:], "little")
    return head.startswith(b"RIFF") and (
        size in _UNKNOWN_RIFF_SIZES or len(head) + size < path.stat().st_size
    )


def _silence(seconds: float) -> Iterator[Samples]:
    for left in range(round(seconds * SAMPLE_RATE), 0, -SAMPLE_RATE):
        yield np.zeros(min(left, SAMPLE_RATE), np.float32)


def _converted(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[Samples]:
    """Turn frames that share one rate, layout and sample format into blocks of mono at 16 kHz."""
    to_seconds, resample = av.AudioResampler("flt", frame_size=rate), Resampler(rate)
    for frame in chain(frames, [None]):  # None flushes
        for second in to_seconds.resample(frame):
            yield resample(in_phase(np.asarray(second.to_ndarray(), np.float32).reshape(second.samples, -1)))
    yield resample(np.zeros((0, 1), np.float32), last=True)
