"""Converting a sentence-transformers BERT model to the one file that `Encoder` reads.

The word table, which is most of the model, becomes 8-bit. The layers stay 32-bit, laid out as numpy multiplies
them, so that loading is only mapping the file.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file

from jarvis_fsm.meaning.models import CONFIG, FORMAT, POOLING, VOCABULARY, WEIGHTS
from jarvis_fsm.meaning.pieces import piece_tables
from jarvis_fsm.meaning.vectors import to_8_bits
from jarvis_fsm.system.model_cache import sha256

Tensors = dict[str, NDArray[Any]]

_MOST_TOKENS = 128  # what sentence models are trained on; the rest of a longer line is found by its words
_ROWS_AT_ONCE = 8192
_LAYER_PARTS = {
    "attended": "attention.output.dense",
    "attended_norm": "attention.output.LayerNorm",
    "widened": "intermediate.dense",
    "narrowed": "output.dense",
    "narrowed_norm": "output.LayerNorm",
}


def convert(file: Callable[[str], Path], target: Path) -> None:
    """`file` gives each of the model's files by name. Raises KeyError or ValueError if the model is unsuitable."""
    config = json.loads(file(CONFIG).read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("not a BERT model")
    if not json.loads(file(POOLING).read_bytes()).get("pooling_mode_mean_tokens"):
        raise ValueError("not a model with mean pooling")
    vocabulary, weights = file(VOCABULARY), file(WEIGHTS)
    with safe_open(weights, "np") as source:

        def read(name: str) -> NDArray[np.float32]:
            return np.asarray(source.get_tensor(name), np.float32)

        tensors = _word_table(source.get_slice("embeddings.word_embeddings.weight")) | _embeddings(read)
        for number in range(config["num_hidden_layers"]):
            tensors |= _layer(read, number)
    tensors |= piece_tables(vocabulary.read_bytes())
    if tensors["piece_numbers"].max() + 1 >= len(tensors["words"]):
        raise ValueError("the vocabulary is not the model's own")
    facts = {
        "identity": f"{FORMAT} {sha256(weights)[:16]} {sha256(vocabulary)[:16]}",
        "layers": str(config["num_hidden_layers"]),
        "heads": str(config["num_attention_heads"]),
        "epsilon": str(config["layer_norm_eps"]),
    }
    save_file({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}, target, facts)


def _word_table(table: Any) -> Tensors:
    count, width = table.get_shape()
    words, scales = np.empty((count, width), np.int8), np.empty(count, np.float32)
    for start in range(0, count, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, count))
        words[rows], scales[rows] = to_8_bits(np.asarray(table[rows], np.float32))
    return {"words": words, "word_scales": scales}


def _embeddings(read: Callable[[str], NDArray[np.float32]]) -> Tensors:
    positions = read("embeddings.position_embeddings.weight")[:_MOST_TOKENS]
    return {
        "positions": positions + read("embeddings.token_type_embeddings.weight")[0],
        "norm.weight": read("embeddings.LayerNorm.weight"),
        "norm.bias": read("embeddings.LayerNorm.bias"),
    }


def _layer(read: Callable[[str], NDArray[np.float32]], number: int) -> Tensors:
    tensors: Tensors = {}
    for kind in ("weight", "bias"):
        for ours, theirs in _LAYER_PARTS.items():
            tensors[f"{number}.{ours}.{kind}"] = read(f"encoder.layer.{number}.{theirs}.{kind}").T
        three = [
            read(f"encoder.layer.{number}.attention.self.{one}.{kind}") for one in ("query", "key", "value")
        ]
        tensors[f"{number}.query_key_value.{kind}"] = np.concatenate(three).T
    return tensors
