"""The part of catap 0.6 that Jarvis uses. Without permission it gives zeros and no error."""

import threading
import time
from array import array
from types import SimpleNamespace

from hardware import now

_FRAMES = 512


def record_system_audio(
    output_path=None, *, exclude=(), mute=False, mono=False, visible=False, on_buffer=None
):
    assert (output_path, mute, visible) == (None, False, False), "it must write, mute and share nothing"
    return RecordingSession(on_buffer, 1 if mono else 2)


class RecordingSession:
    def __init__(self, on_buffer, channels):
        self._on_buffer, self._channels = on_buffer, channels
        self.stream_format, self.capture_failed = None, False

    def __enter__(self):
        if now()["tap"] == "broken":
            raise OSError("Failed to create process tap")
        self.stream_format = SimpleNamespace(
            sample_rate=48000.0,
            num_channels=self._channels,
            bits_per_sample=32,
            sample_type="float",
            is_float=True,
            bytes_per_frame=4 * self._channels,
        )
        threading.Thread(target=self._deliver, daemon=True).start()
        return self

    def __exit__(self, *_):
        if self.capture_failed:
            raise RuntimeError("The tap's format changed")

    def _deliver(self):
        while not self.capture_failed:
            time.sleep(_FRAMES / self.stream_format.sample_rate)
            mac = now()
            self.capture_failed = mac["tap"] == "failed"
            level = 0.5 if mac["playing"] and mac["tap"] == "permitted" else 0
            data = array("f", [level] * _FRAMES * self._channels).tobytes()
            if mac["tap"] != "idle":
                self._on_buffer(SimpleNamespace(data=data, frame_count=_FRAMES, format=self.stream_format))
