"""One bit for each number in a line's vector, held in memory to find the few lines worth an exact score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jarvis_fsm.meaning.vectors import Floats

_WORD_BITS = 64
_ROOM_TO_GROW = 1.25


class Signs:
    """Two vectors that point the same way agree in most signs. A line takes 64 bytes here, with its id and time."""

    def __init__(self, width: int) -> None:
        self._count = 0
        self._ids, self._times = np.empty(0, np.int64), np.empty(0, np.float64)
        self._bits = np.empty((-(-width // _WORD_BITS), 0), np.uint64)  # a column for each line

    def __len__(self) -> int:
        return self._count

    def add(self, ids: Sequence[int], times: Sequence[float], vectors: NDArray[np.int8]) -> None:
        new = slice(self._count, self._count + len(ids))
        if new.stop > len(self._ids):
            more = int(new.stop * _ROOM_TO_GROW) - len(self._ids)
            self._ids, self._times = np.pad(self._ids, (0, more)), np.pad(self._times, (0, more))
            self._bits = np.pad(self._bits, ((0, 0), (0, more)))
        self._ids[new], self._times[new], self._bits[:, new] = ids, times, _pack(vectors).T
        self._count = new.stop

    def erase(self, ids: Sequence[int]) -> None:
        """Drop these lines, and overwrite the room that they leave."""
        kept = np.flatnonzero(~np.isin(self._ids[: self._count], ids))
        if len(kept) < self._count:
            for values in (self._ids, self._times, *self._bits):
                values[: len(kept)] = values[kept]
                values[len(kept) :] = 0
            self._count = len(kept)

    def closest(self, vector: Floats, start: float, end: float, limit: int) -> list[int]:
        """The ids of the lines in this span that agree with `vector` in the most signs, in no order."""
        places = np.flatnonzero(self._within(start, end))
        if len(places) > limit:
            differing = np.zeros(self._count, np.uint16)
            for bits, wanted in zip(self._bits, _pack(vector[None])[0], strict=True):
                differing += np.bitwise_count(bits[: self._count] ^ wanted)
            places = places[np.argpartition(differing[places], limit)[:limit]]
        ids: list[int] = self._ids[places].tolist()
        return ids

    def _within(self, start: float, end: float) -> NDArray[np.bool_]:
        times = self._times[: self._count]
        return (times >= start) & (times < end)


def _pack(vectors: Floats | NDArray[np.int8]) -> NDArray[np.uint64]:
    signs = np.pad(vectors > 0, ((0, 0), (0, -vectors.shape[1] % _WORD_BITS)))
    return np.packbits(signs, axis=1).view(np.uint64)
