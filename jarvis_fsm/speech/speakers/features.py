"""What the network listens to: Kaldi's 80 log mel bands, a hundred times a second."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech.speakers.checkpoint import Array

HOP_SAMPLES = 160

_WINDOW_SAMPLES, _FFT_SAMPLES, _BANDS, _LOWEST_HERTZ = 400, 512, 80, 20
_PRE_EMPHASIS = 0.97
_WINDOW = (np.hanning(_WINDOW_SAMPLES) ** 0.85).astype(np.float32)
_LOUDNESS = 0.1  # every clip is brought to this, so that the floor under the logarithm treats them alike


def _filters() -> Array:
    mels = np.log1p(np.fft.rfftfreq(_FFT_SAMPLES, 1 / SAMPLE_RATE) / 700)
    edges, width = np.linspace(np.log1p(_LOWEST_HERTZ / 700), mels[-1], _BANDS + 2, retstep=True)
    triangles: Array = np.maximum(0, 1 - abs(mels[:, None] - edges[1:-1]) / width).astype(np.float32)
    return triangles


_FILTERS = _filters()


def log_mel(samples: Samples) -> Array:
    """Time by band."""
    scaled = samples * np.float32(_LOUDNESS / max(float(samples.std()), 1e-9))
    frames = sliding_window_view(scaled, _WINDOW_SAMPLES)[::HOP_SAMPLES]
    frames = frames - frames.mean(axis=1, keepdims=True)
    frames -= _PRE_EMPHASIS * np.hstack([frames[:, :1], frames[:, :-1]])
    power = np.square(abs(np.fft.rfft(frames * _WINDOW, _FFT_SAMPLES)))
    bands: Array = np.log(np.maximum(power @ _FILTERS, np.finfo(np.float32).eps), dtype=np.float32)
    return bands
