"""The vectors of a store's lines, as the core's `Meanings`."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jarvis_fsm.meaning.encoder import Encoder
from jarvis_fsm.meaning.signs import Signs
from jarvis_fsm.meaning.vectors import Floats, from_blobs, to_blobs, unit
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.store.store import Store

_TEXTS_IN_A_BATCH = 16
_ROWS_READ_AT_ONCE = 2000
_REQUESTS_KEPT = 8
# `nearest` gives an exact score to this many lines for each one asked for, and to no fewer than the least.
_CANDIDATES_FOR_EACH, _LEAST_CANDIDATES = 8, 1500


@dataclass(frozen=True, slots=True)
class Batch:
    """Texts that wait for vectors. Encode them in any thread, and call `keep` in the store's own."""

    texts: list[str]
    keep: Callable[[Floats], None]
    is_of_lines: bool

    @property
    def is_full(self) -> bool:
        return len(self.texts) == _TEXTS_IN_A_BATCH


class MeaningIndex:
    """Use it only in the store's thread. Making one, and keeping a batch, may raise `WriteError`."""

    def __init__(self, store: Store, encoder: Encoder) -> None:
        self.encoder, self._stored = encoder, store.vectors
        self._stored.use_model(encoder.identity)
        self._signs = Signs(encoder.width)
        self._examples = self._stored.of_examples()
        self._vector_of = lru_cache(_REQUESTS_KEPT)(lambda text: encoder.encode([text])[0])
        store.on_erase = self._erase

    def read_stored(self) -> Iterator[None]:
        """Read the signs of the stored vectors, yielding after every few thousand. Finish it before the first batch."""
        last_id = 0
        while rows := self._stored.after(last_id, _ROWS_READ_AT_ONCE):
            self._add_signs(rows)
            last_id = rows[-1][0]
            yield

    def next_batch(self, examples: Iterable[Iterable[str]]) -> Batch | None:
        """What to index next: those of the rules' examples that are new, and then the newest lines."""
        wanted = dict.fromkeys(text for group in examples for text in group)
        if new := [text for text in wanted if text not in self._examples][:_TEXTS_IN_A_BATCH]:
            return Batch(new, lambda vectors: self._keep_examples(new, vectors, wanted), is_of_lines=False)
        if lines := self._stored.waiting(_TEXTS_IN_A_BATCH):
            return Batch(
                [*lines.values()], lambda vectors: self._keep_lines([*lines], vectors), is_of_lines=True
            )
        return None

    def of_lines(self, text: str, line_ids: Sequence[int]) -> dict[int, float]:
        vectors = self._stored.of_lines(line_ids)
        return self._cosines(self._vector_of(text), vectors) if vectors else {}

    def between_lines(self, line_id: int, others: Sequence[int]) -> dict[int, float]:
        if not (own := self._stored.of_lines([line_id])):
            return {}
        return self._cosines(self._unit(own.values())[0], self._stored.of_lines(others))

    def nearest(self, text: str, span: TimeSpan, limit: int) -> dict[int, float]:
        count = max(limit * _CANDIDATES_FOR_EACH, _LEAST_CANDIDATES)
        candidates = self._signs.closest(
            self._vector_of(text), span.start.timestamp(), span.end.timestamp(), count
        )
        scores = self.of_lines(text, candidates)
        return dict(heapq.nlargest(limit, scores.items(), key=lambda scored: (scored[1], scored[0])))

    def of_examples(self, text: str, examples: tuple[str, ...]) -> list[float] | None:
        if not all(example in self._examples for example in examples):
            return None
        return _products(self._unit([self._examples[example] for example in examples]), self._vector_of(text))

    def _cosines(self, vector: Floats, lines: dict[int, bytes]) -> dict[int, float]:
        return dict(zip(lines, _products(self._unit(lines.values()), vector), strict=True))

    def _unit(self, blobs: Collection[bytes]) -> Floats:
        return unit(from_blobs(blobs, self.encoder.width))

    def _keep_examples(self, texts: list[str], vectors: Floats, wanted: Collection[str]) -> None:
        self._stored.add_examples(dict(zip(texts, to_blobs(vectors), strict=True)), wanted)
        self._examples = self._stored.of_examples()

    def _keep_lines(self, line_ids: list[int], vectors: Floats) -> None:
        if rows := self._stored.add(dict(zip(line_ids, to_blobs(vectors), strict=True))):
            self._add_signs(rows)

    def _add_signs(self, rows: Sequence[tuple[int, float, bytes]]) -> None:
        ids, times, blobs = zip(*rows, strict=True)
        self._signs.add(ids, times, from_blobs(blobs, self.encoder.width))

    def _erase(self, line_ids: Sequence[int]) -> None:
        self._signs.erase(line_ids)
        self._vector_of.cache_clear()  # a request is talk too


def _products(rows: Floats, vector: Floats) -> list[float]:
    """Each row times the vector. `@` would wake BLAS's threads, which then spin on every core."""
    products: list[float] = np.einsum("ij,j->i", rows, vector).tolist()
    return products
