"""A Hugging Face Whisper checkpoint to a CTranslate2 folder. CTranslate2's own converter needs PyTorch, so this fills in its spec."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray

from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech.checkpoint import END_OF_TEXT, ordinary_tokens, tensors
from jarvis_fsm.speech.engine import Checkpoint
from jarvis_fsm.system.model_download import FetchError


def convert(checkpoint: Checkpoint, target: Path) -> None:
    shape = json.loads(checkpoint.config.read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    tokens = _vocabulary(checkpoint, shape["vocab_size"])
    spec.register_vocabulary(tokens)
    end = tokens.index(END_OF_TEXT)
    spec.config.suppress_ids = list(range(end + 1, len(tokens)))
    spec.config.suppress_ids_begin = [tokens.index("Ġ"), end]  # a space
    spec.config.lang_ids = list(range(tokens.index("<|en|>"), tokens.index("<|translate|>")))
    spec.config.alignment_heads = [(0, 0)]  # `align` insists on one, though only its probabilities are used
    _Weights(checkpoint.weights).fill(spec)
    spec.validate()
    spec.optimize()  # stores the tied embeddings once
    target.mkdir()
    spec.save(str(target))


def _vocabulary(checkpoint: Checkpoint, size: int) -> list[str]:
    """Every token, in the order of their ids. Older checkpoints leave out the timestamps, which come last."""
    try:
        added = json.loads(checkpoint.file("tokenizer.json").read_bytes())["added_tokens"]
        ids = {token["content"]: token["id"] for token in added}
    except FetchError:
        ids = json.loads(checkpoint.file("added_tokens.json").read_bytes())
    special = sorted(ids.keys() - {END_OF_TEXT}, key=ids.__getitem__)
    tokens = [*ordinary_tokens(checkpoint.vocabulary), END_OF_TEXT, *special]
    return tokens + [f"<|{step / 50:.2f}|>" for step in range(size - len(tokens))]


def _rounded(matrix: Samples) -> tuple[NDArray[np.int8], Samples]:
    """The matrix as int8, and what each row was multiplied by."""
    peaks = np.abs(matrix).max(axis=1)
    scales = (127 / np.maximum(peaks, 1e-12)).astype(np.float32)
    return np.rint(matrix * scales[:, None]).astype(np.int8), scales


class _Weights:
    """Rounds each matrix to int8 as it is read, so that a large model is never in memory at full precision."""

    def __init__(self, shards: Sequence[Path]) -> None:
        self._tensors: dict[str, NDArray[Any]] = {}
        for shard in shards:
            for full_name, values in tensors(shard):
                name = full_name.removeprefix("model.")
                if values.ndim == 2 and "embed_positions" not in name:
                    self._tensors[name], self._tensors[f"{name}_scale"] = _rounded(values)
                else:
                    self._tensors[name] = values

    def fill(self, spec: Any) -> None:
        self._stack(spec.encoder, "encoder")
        self._stack(spec.decoder, "decoder")
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._take("decoder.embed_tokens")
        spec.decoder.embeddings.weight_scale = self._take("decoder.embed_tokens", "weight_scale")

    def _stack(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self._take(f"{name}.embed_positions")
        self._norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{index}"
            self._attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            if name == "decoder":
                self._attention(layer.attention, f"{prefix}.encoder_attn", "q", "kv")
            self._linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self._linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self._norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")

    def _attention(self, spec: Any, name: str, *groups: str) -> None:
        """Each group is the letters of the projections that one of the spec's layers fuses."""
        for layer, group in zip(spec.linear[:-1], groups, strict=True):
            self._linear(layer, *(f"{name}.{letter}_proj" for letter in group))
        self._linear(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's keys have no bias."""
        weights = [self._take(name) for name in names]
        no_bias = np.zeros(len(weights[0]), np.float32)
        spec.weight = np.concatenate(weights)
        if spec.weight.dtype == np.int8:
            spec.weight_scale = np.concatenate([self._take(name, "weight_scale") for name in names])
        spec.bias = np.concatenate([self._tensors.pop(f"{name}.bias", no_bias) for name in names])

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._take(name), self._take(name, "bias")

    def _take(self, name: str, part: str = "weight") -> NDArray[Any]:
        return self._tensors.pop(f"{name}.{part}")
