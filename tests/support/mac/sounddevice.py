"""PortAudio on a Mac: it lists the devices as it starts, and a stream keeps the device that it opened."""

import time
from array import array
from contextlib import AbstractContextManager
from types import SimpleNamespace

from hardware import now

_at_start = now()
_devices = [
    {"index": index, "name": name, "max_input_channels": 1, "default_samplerate": 16000}
    for index, name in enumerate(_at_start["inputs"])
]
default = SimpleNamespace(device=[list(_at_start["inputs"]).index(_at_start["default"]), -1])


class PortAudioError(Exception):
    pass


def query_devices(index=None):
    return _devices if index is None else _devices[index]


class RawInputStream(AbstractContextManager):
    """One that was opened while its device gave zeros never gives anything else."""

    def __init__(self, rate, frames, index, channels, kind):
        self._rate, self._level = rate, _at_start["inputs"][_devices[index]["name"]]

    def __exit__(self, *_):
        pass

    def read(self, frames):
        time.sleep(frames / self._rate)
        return array("f", [self._level] * frames).tobytes(), False
