"""Arithmetic on vectors, which are stored in 8 bits."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_TINY = 1e-12


def to_8_bits(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Each row as whole numbers, and the scale that gives the row back."""
    scales = np.maximum(np.abs(rows).max(axis=1), _TINY) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def to_blobs(rows: Floats) -> list[bytes]:
    """Rows as they are stored. A cosine needs no scale, so none is kept."""
    return [row.tobytes() for row in to_8_bits(rows)[0]]


def from_blobs(blobs: Iterable[bytes], width: int) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(blobs), np.int8).reshape(-1, width)


def unit(rows: Floats | NDArray[np.int8]) -> Floats:
    """Each row scaled to length 1, so that the product of two is their cosine."""
    scaled = rows.astype(np.float32)
    scaled /= np.maximum(np.sqrt(np.einsum("ij,ij->i", scaled, scaled)), _TINY)[:, None]
    return scaled
