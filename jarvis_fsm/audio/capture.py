"""The child process that holds one input open through PortAudio.

    python -m jarvis_fsm.audio.capture

PortAudio lists the devices only as it starts, can hang on a device that has gone, and takes its PulseAudio source
from the environment. A process for each opening settles all three.

It prints a JSON line with the `inputs`, and waits for the index of one on stdin. It then prints a line with the
stream's `rate`, `channels` and `frames`, and float32 blocks of that size. A failure is a line with `error`.
"""

import json
import os
import sys
from typing import BinaryIO

_BLOCK_SECONDS = 0.064


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # whatever the library prints must stay out of the replies
    try:
        import sounddevice
    except OSError as error:
        _reply(replies, error=str(error), installed=False)
        return
    try:
        inputs = [
            {
                "index": device["index"],
                "name": device["name"],
                "default": device["index"] == sounddevice.default.device[0],
            }
            for device in sounddevice.query_devices()
            if device["max_input_channels"]
        ]
        _reply(replies, inputs=inputs)
        device = sounddevice.query_devices(int(sys.stdin.readline()))
        rate, channels = device["default_samplerate"], min(2, device["max_input_channels"])
        frames = round(rate * _BLOCK_SECONDS)
        with sounddevice.RawInputStream(rate, frames, device["index"], channels, "float32") as stream:
            _reply(replies, rate=rate, channels=channels, frames=frames)
            while True:
                replies.write(stream.read(frames)[0])
    except sounddevice.PortAudioError as error:
        _reply(replies, error=str(error))


def _reply(replies: BinaryIO, **fields: object) -> None:
    replies.write(json.dumps(fields).encode() + b"\n")


if __name__ == "__main__":
    main()
