"""A BERT sentence encoder in plain numpy, run from the file that `convert` wrote."""

import json
import mmap
import os
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.meaning.pieces import UNKNOWN, Pieces
from jarvis_fsm.meaning.vectors import Floats, from_blobs, unit
from jarvis_fsm.system.blas import ONE_CORE

# XLM-R's numbering: these come first, and every other piece is one above SentencePiece's own number.
_START, _END, _UNKNOWN = 0, 2, 3
_TOKENS_AT_ONCE = 256  # larger batches are no faster, and take more memory
_CHARACTERS_IN_A_TOKEN = (
    8  # twice English's average, so that a long line is cut only well past its last token
)
_TYPES = {"F32": np.float32, "I32": np.int32, "I8": np.int8, "U8": np.uint8}


def load(model: SentenceModel) -> "Encoder":
    """Load a model that is in the cache. Raises `JarvisError` if its file is damaged."""
    try:
        return Encoder(model.path)
    except (OSError, SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise model.damaged(str(error)) from None


class Encoder:
    """Turns texts into vectors. Several threads may use one at once."""

    def __init__(self, path: Path) -> None:
        with safe_open(path, "np") as checked:
            facts = checked.metadata() or {}
        self.identity: str = facts["identity"]  # vectors can be compared only if this is the same
        self._layers, self._heads = int(facts["layers"]), int(facts["heads"])
        self._epsilon = float(facts["epsilon"])
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        self._map_tensors()
        self._most_tokens, self.width = self._tensors["positions"].shape
        self._pieces = Pieces(self._tensors)

    def _map_tensors(self) -> None:
        """Use each tensor where it lies in the file. The safetensors library would copy it."""
        mapped = mmap.mmap(self._file, 0, access=mmap.ACCESS_READ)
        start = 8 + int.from_bytes(mapped[:8], "little")
        header = json.loads(mapped[8:start])
        del header["__metadata__"]
        self._tensors: dict[str, NDArray[Any]] = {
            name: np.ndarray(entry["shape"], _TYPES[entry["dtype"]], mapped, start + entry["data_offsets"][0])
            for name, entry in header.items()
        }
        self._words_at = start + header["words"]["data_offsets"][0]

    def encode(self, texts: Sequence[str]) -> Floats:
        """A vector of length 1 for each text."""
        tokens = [self._tokens(text) for text in texts]
        vectors = np.empty((len(texts), self.width), np.float32)
        with ONE_CORE.only():
            for batch in _batches([len(one) for one in tokens]):
                vectors[batch] = self._run([tokens[place] for place in batch])
        return unit(vectors)

    def _tokens(self, text: str) -> list[int]:
        pieces = self._pieces.cut(text[: self._most_tokens * _CHARACTERS_IN_A_TOKEN])[: self._most_tokens - 2]
        return [_START, *(_UNKNOWN if piece == UNKNOWN else piece + 1 for piece in pieces), _END]

    def _run(self, texts: list[list[int]]) -> Floats:
        """The sum of each text's last states, which points as their mean does. Texts lie end to end, with no padding."""
        lengths = [len(text) for text in texts]
        starts = np.cumsum([0, *lengths[:-1]])
        states = self._words([token for text in texts for token in text])
        states += np.concatenate([self._tensors["positions"][:length] for length in lengths])
        states = self._normalise(states, "norm")
        for layer in range(self._layers):
            projected = self._linear(states, f"{layer}.query_key_value")
            attended = np.concatenate([self._attend(text) for text in np.split(projected, starts[1:])])
            states += self._linear(attended, f"{layer}.attended")
            states = self._normalise(states, f"{layer}.attended_norm")
            states += self._linear(_gelu(self._linear(states, f"{layer}.widened")), f"{layer}.narrowed")
            states = self._normalise(states, f"{layer}.narrowed_norm")
        return np.add.reduceat(states, starts, dtype=np.float32)

    def _words(self, tokens: list[int]) -> Floats:
        """Rows are read, not mapped, or the whole table would come to count as this process's memory."""
        rows = (os.pread(self._file, self.width, self._words_at + token * self.width) for token in tokens)
        words = from_blobs(rows, self.width).astype(np.float32)
        words *= self._tensors["word_scales"][tokens, None]
        return words

    def _attend(self, projected: Floats) -> Floats:
        query, key, value = projected.reshape(len(projected), 3, self._heads, -1).transpose(1, 2, 0, 3)
        scores = query @ key.transpose(0, 2, 1) * query.shape[-1] ** -0.5
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Floats = weights @ value / weights.sum(axis=-1, keepdims=True)
        return mixed.transpose(1, 0, 2).reshape(len(projected), -1)

    def _linear(self, states: Floats, name: str) -> Floats:
        result: Floats = states @ self._tensors[f"{name}.weight"]
        result += self._tensors[f"{name}.bias"]
        return result

    def _normalise(self, states: Floats, name: str) -> Floats:
        result: Floats = states - states.mean(axis=1, keepdims=True)
        result /= np.sqrt(np.square(result).mean(axis=1, keepdims=True) + self._epsilon)
        result *= self._tensors[f"{name}.weight"]
        result += self._tensors[f"{name}.bias"]
        return result


def _gelu(values: Floats) -> Floats:
    """The tanh form of GELU, since numpy has no erf. It is worked in place, which is several times faster."""
    result: Floats = np.square(values)
    result *= 0.0356774081
    result += 0.7978845608
    result *= values
    np.tanh(result, out=result)
    result += 1
    result *= values
    result *= 0.5
    return result


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """The places of texts, in runs of about `_TOKENS_AT_ONCE` tokens."""
    batch, tokens = [], 0
    for place, length in enumerate(lengths):
        batch.append(place)
        tokens += length
        if tokens >= _TOKENS_AT_ONCE:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
