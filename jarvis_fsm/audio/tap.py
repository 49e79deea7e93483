"""The child process that hears what a Mac plays, through a Core Audio tap. It needs macOS 14.2.

    python -m jarvis_fsm.audio.tap

It prints what `capture` does once it has an input: a JSON line with `rate`, `channels` and `frames`, and then
float32 samples. A failure to start is a line with `error`. The tap is private to this process, and ends with it.
"""

import json
import os
import queue
import time
from typing import Any, BinaryIO

_BLOCK_SECONDS = 0.064
_GAP_SECONDS = 0.5
# catap does not recover a tap after sleep, and a dead one looks like a Mac that plays nothing.
_RENEW_SECONDS = 60


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever the library prints must stay out of the replies
    announced = None
    try:
        import catap

        while True:
            buffers: queue.SimpleQueue[Any] = queue.SimpleQueue()
            # With no output path, catap writes no file.
            with catap.record_system_audio(on_buffer=buffers.put, mono=True) as session:
                if announced is None:
                    _send(replies, _header(session.stream_format))
                    announced = session.stream_format
                if session.stream_format != announced:
                    return  # the parent opens another, at the new rate
                _relay(session, buffers, replies)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        if announced is None:
            _send(replies, _line(error=str(error)))


def _header(stream: Any) -> bytes:
    if not (stream.is_float and stream.bits_per_sample == 32):
        raise ValueError(f"{stream.bits_per_sample}-bit {stream.sample_type} samples")
    rate = stream.sample_rate
    return _line(rate=rate, channels=stream.num_channels, frames=round(rate * _BLOCK_SECONDS))


def _relay(session: Any, buffers: "queue.SimpleQueue[Any]", replies: BinaryIO) -> None:
    """Pass the sound on until the tap fails or is due for renewal. Zeros fill any time in which it gives nothing."""
    stream, sounded_at = session.stream_format, time.monotonic()
    while not session.capture_failed and time.monotonic() - sounded_at < _RENEW_SECONDS:
        try:
            data = buffers.get(timeout=_GAP_SECONDS).data
        except queue.Empty:
            data = bytes(round(stream.sample_rate * _GAP_SECONDS) * stream.bytes_per_frame)
        if data.strip(b"\0"):
            sounded_at = time.monotonic()
        _send(replies, data)


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"


def _send(replies: BinaryIO, data: bytes) -> None:
    replies.write(data)
    replies.flush()


if __name__ == "__main__":
    main()
