"""Indexing a whole store on the spot, for tests and benchmarks. The daemon indexes in the background instead."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from jarvis_fsm.meaning import DEFAULT_MODEL
from jarvis_fsm.meaning.encoder import Encoder
from jarvis_fsm.meaning.index import MeaningIndex
from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.store.store import Store


def index_now(store: Store, examples: Sequence[str | Sequence[str]] = (), model: str = DEFAULT_MODEL) -> None:
    """For tests and benchmarks: load the model, downloading it if need be, index every line and set `store.meanings`.

    `examples` are the texts that `of_examples` will be asked about, singly or in groups.
    Call it again to index the lines added since.
    """
    encoder, index = encoder_now(model), store.meanings
    if not (isinstance(index, MeaningIndex) and index.encoder is encoder):
        index = MeaningIndex(store, encoder)
        for _ in index.read_stored():
            pass
    groups = [[one] if isinstance(one, str) else one for one in examples]
    while batch := index.next_batch(groups):
        batch.keep(encoder.encode(batch.texts))
    store.meanings = index


def encoder_now(model: str = DEFAULT_MODEL) -> Encoder:
    """The model's encoder, downloaded if need be, and loaded only once however many stores use it."""
    found = SentenceModel(model)
    if not found.path.exists():
        from jarvis_fsm.meaning.fetch import fetch

        fetch(found)
    return _loaded(found.path)


@lru_cache(1)
def _loaded(path: Path) -> Encoder:
    return Encoder(path)
