"""What Whisper's encoder is given: a window of log-mel spectrogram."""

import math

import numpy as np

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech import FULL_WINDOW

_FOURIER_SAMPLES = 400
_HOP_SAMPLES = 160
_FRAMES_PER_POSITION = 2
_POSITIONS_PER_SECOND = 50
_SPARE_POSITIONS = 64
_USUAL_LOUDNESS = 0.08  # -22 dBFS
_FAINTEST_LOUDNESS = 0.001


def window_size(seconds: float, smallest: int, step: int) -> int:
    """How many encoder positions to use for this much speech, as a multiple of `step`.

    Whisper's cost grows with the window, so it is kept small. An exact fit makes the decoder loop, so there is room to spare.
    """
    needed = max(smallest, seconds * _POSITIONS_PER_SECOND + _SPARE_POSITIONS)
    return min(FULL_WINDOW, math.ceil(needed / step) * step)


def levelled(samples: Samples) -> Samples:
    """The speech at an ordinary loudness. Whisper does not adjust the level itself, and mishears faint speech more."""
    loudness = math.sqrt(np.square(samples).mean()) if len(samples) else 0
    return samples * np.float32(_USUAL_LOUDNESS / max(loudness, _FAINTEST_LOUDNESS))


def log_mel(samples: Samples, filters: Samples, window: int) -> Samples:
    """The spectrogram of the samples, with silence after them to fill `window` positions."""
    frames = window * _FRAMES_PER_POSITION
    padded = np.pad(np.pad(samples, (0, _FOURIER_SAMPLES)), _FOURIER_SAMPLES // 2, mode="reflect")
    pieces = np.lib.stride_tricks.sliding_window_view(padded, _FOURIER_SAMPLES)[::_HOP_SAMPLES][:frames]
    power = np.abs(np.fft.rfft(pieces * np.hanning(_FOURIER_SAMPLES + 1)[:-1].astype(np.float32))) ** 2
    # Unlike `@`, einsum wakes no BLAS threads, which would go on spinning while the encoder needs their cores.
    mel = np.pad(np.einsum("mf,tf->mt", filters, power), ((0, 0), (0, frames - len(pieces))))
    level = np.log10(np.maximum(mel, 1e-10))
    return np.ascontiguousarray((np.maximum(level, level.max() - 8) + 4) / 4, np.float32)


def mel_filters(bins: int) -> Samples:
    """Slaney's filter bank, which Whisper was trained with. Newer checkpoints do not ship it."""
    linear_hertz, knee_hertz, log_step = 200 / 3, 1000, np.log(6.4) / 27
    knee = knee_hertz / linear_hertz
    mels = np.linspace(0, knee + np.log(SAMPLE_RATE / 2 / knee_hertz) / log_step, bins + 2)
    edges = np.where(mels < knee, mels * linear_hertz, knee_hertz * np.exp(log_step * (mels - knee)))[:, None]
    hertz = np.fft.rfftfreq(_FOURIER_SAMPLES, 1 / SAMPLE_RATE)
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)))
    filters: Samples = (triangles * 2 / (high - low)).astype(np.float32)
    return filters
