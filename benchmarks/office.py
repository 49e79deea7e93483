"""Putting a close recording across an office: one seat's impulse response, and pink noise 15 dB below the result."""

from pathlib import Path

import numpy as np
import soundfile

from jarvis_fsm.audio import SAMPLE_RATE

NOISE_DECIBELS = -15


def seats(data: Path) -> list[np.ndarray]:
    return [soundfile.read(path, dtype="float32")[0] for path in sorted((data / "real/room").glob("*.wav"))]


def across_the_office(clip: np.ndarray, seat: np.ndarray, seed: int) -> np.ndarray:
    """The clip as the microphone gets it, with a second of the room's noise at each end."""
    length = len(clip) + len(seat) - 1
    heard = np.fft.irfft(np.fft.rfft(clip, length) * np.fft.rfft(seat, length), length)
    padded = np.pad(heard, SAMPLE_RATE)
    white = np.fft.rfft(np.random.default_rng(seed).normal(size=len(padded)))
    pink = np.fft.irfft(white / np.sqrt(np.arange(1, len(white) + 1)), len(padded))
    return (padded + pink * heard.std() / pink.std() * 10 ** (NOISE_DECIBELS / 20)).astype(np.float32)
