"""Sound in the one form that voice detection and Whisper take: mono float32 at 16 kHz."""

import numpy as np
import soxr
from numpy.typing import NDArray

from jarvis_fsm.audio import SAMPLE_RATE

Samples = NDArray[np.float32]

_OPPOSED_CORRELATION = -0.5


class Resampler:
    def __init__(self, rate: float) -> None:
        self._stream = soxr.ResampleStream(rate, SAMPLE_RATE, 1, dtype="float32")

    def __call__(self, block: Samples, *, last: bool = False) -> Samples:
        """Mix a block, which has one column for each channel, to mono at 16 kHz."""
        mono = np.nan_to_num(block, posinf=1, neginf=-1).mean(axis=1, dtype=np.float32)
        resampled: Samples = self._stream.resample_chunk(mono, last=last)
        return resampled


def in_phase(block: Samples) -> Samples:
    """Invert the channels (columns) that would cancel the loudest one in a mix, as a miswired microphone's do."""
    if block.shape[1] == 1:
        return block
    block = np.nan_to_num(block, posinf=1, neginf=-1)
    centred = block - block.mean(axis=0, dtype=np.float64)
    covariance = np.einsum("si,sj->ij", centred, centred)
    power = covariance.diagonal()
    loudest = power.argmax()
    opposed = covariance[loudest] < _OPPOSED_CORRELATION * np.sqrt(power * power[loudest])
    # The first channel keeps its sign, so that the mix does not flip when another becomes the loudest.
    return np.where(opposed == opposed[0], block, -block)


def level(block: Samples) -> float:
    """Loudness for a meter: 0 at -60 dBFS or below, and 1 at full scale."""
    return float(np.clip(1 + np.log10(np.square(block).mean() + 1e-12) / 6, 0, 1))
