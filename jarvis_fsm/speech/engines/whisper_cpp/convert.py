"""A Hugging Face Whisper checkpoint to a ggml file, with numpy alone."""

import json
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.model.config import Quantization
from jarvis_fsm.speech.checkpoint import ordinary_tokens, tensors, token_bytes
from jarvis_fsm.speech.engines.whisper_cpp import ggml
from jarvis_fsm.speech.features import mel_filters

_TENSOR_TYPES = {"f16": ggml.F16, "q8_0": ggml.Q8_0, "q4_0": ggml.Q4_0}
_FILE_TYPES = {"f16": 1, "q8_0": 2007, "q4_0": 2002}  # thousands are the version of the quantization format
_BLOCK = 32
_EMBEDDINGS = ("decoder.token_embedding.weight", "decoder.positional_embedding")

_LAYER = re.compile(r"(encoder|decoder)\.layers\.(\d+)\.(.+)\.(weight|bias)")
_PROJECTIONS = {"q_proj": "query", "k_proj": "key", "v_proj": "value", "out_proj": "out"}
_LAYER_PARTS = {
    **{f"self_attn.{old}": f"attn.{new}" for old, new in _PROJECTIONS.items()},
    **{f"encoder_attn.{old}": f"cross_attn.{new}" for old, new in _PROJECTIONS.items()},
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
}
_OTHER_TENSORS = {
    "encoder.embed_positions.weight": "encoder.positional_embedding",
    "decoder.embed_positions.weight": "decoder.positional_embedding",
    "decoder.embed_tokens.weight": "decoder.token_embedding.weight",
    **{
        f"{old}.{part}": f"{new}.{part}"
        for old, new in (
            ("encoder.conv1", "encoder.conv1"),
            ("encoder.conv2", "encoder.conv2"),
            ("encoder.layer_norm", "encoder.ln_post"),
            ("decoder.layer_norm", "decoder.ln"),
        )
        for part in ("weight", "bias")
    },
}


def convert(
    config: Path, vocabulary: Path, weights: Sequence[Path], target: Path, quantization: Quantization
) -> None:
    """Write the checkpoint to `target` as a ggml file. `vocabulary` is a `vocab.json` or a `tokenizer.json`."""
    shape = json.loads(config.read_bytes())
    header = ggml.Header(
        vocabulary=shape["vocab_size"],
        audio_positions=shape["max_source_positions"],
        audio_width=shape["d_model"],
        audio_heads=shape["encoder_attention_heads"],
        audio_layers=shape["encoder_layers"],
        text_positions=shape["max_target_positions"],
        text_width=shape["d_model"],
        text_heads=shape["decoder_attention_heads"],
        text_layers=shape["decoder_layers"],
        mel_bins=shape["num_mel_bins"],
        file_type=_FILE_TYPES[quantization],
    )
    filters, tokens = (
        mel_filters(header.mel_bins),
        [token_bytes(token) for token in ordinary_tokens(vocabulary)],
    )
    with target.open("wb") as file:
        _write_integers(file, ggml.MAGIC, *header, *filters.shape)
        file.write(filters.astype("<f4").tobytes())
        _write_integers(file, len(tokens))
        for token in tokens:
            _write_integers(file, len(token))
            file.write(token)
        held = {}
        for shard in weights:
            for source_name, values in tensors(shard):
                if (name := _ggml_name(source_name)) in _EMBEDDINGS:
                    held[name] = values
                elif name:
                    _write_tensor(file, name, values, quantization)
        for name, values in zip(_EMBEDDINGS, centred(*(held[name] for name in _EMBEDDINGS)), strict=True):
            _write_tensor(file, name, values, quantization)


def centred(tokens: Samples, positions: Samples) -> tuple[Samples, Samples]:
    """Move the mean of the token embeddings into the position embeddings, which are not quantized.

    The model is the same: it reads the sum of the two, and its output only shifts every logit alike. But that mean is
    most of each embedding's size, so without it the rounding error in the logits falls by more than half.
    """
    mean = tokens.mean(axis=0, dtype=np.float64).astype(np.float32)
    return tokens - mean, positions + mean


def quantize(values: Samples, quantization: Quantization) -> bytes:
    """Pack the values in blocks of 32, each a float16 scale and then the values as small integers."""
    blocks = values.reshape(-1, _BLOCK)
    peaks = blocks[np.arange(len(blocks)), np.abs(blocks).argmax(axis=1)]
    scales = np.abs(peaks) / 127 if quantization == "q8_0" else peaks / -8
    levels = np.rint(
        np.divide(blocks, scales[:, None], out=np.zeros_like(blocks), where=scales[:, None] != 0)
    )
    if quantization == "q8_0":
        packed = levels.astype(np.int8).view(np.uint8)
    else:  # the first half of a block takes the low nibbles
        nibbles = np.clip(levels + 8, 0, 15).astype(np.uint8)
        packed = nibbles[:, : _BLOCK // 2] | (nibbles[:, _BLOCK // 2 :] << 4)
    return np.concatenate((scales.astype("<f2")[:, None].view(np.uint8), packed), axis=1).tobytes()


def _ggml_name(name: str) -> str | None:
    """whisper.cpp's name for a tensor, or None for one that it does not load, such as the output projection."""
    name = name.removeprefix("model.")
    if layer := _LAYER.fullmatch(name):
        return f"{layer[1]}.blocks.{layer[2]}.{_LAYER_PARTS[layer[3]]}.{layer[4]}"
    return _OTHER_TENSORS.get(name)


def _write_tensor(file: BinaryIO, name: str, values: Samples, quantization: Quantization) -> None:
    if values.ndim == 1 or name.endswith("positional_embedding"):
        kind, data = ggml.F32, values.astype("<f4").tobytes()
    elif values.ndim == 3 or quantization == "f16":
        kind, data = ggml.F16, values.astype("<f2").tobytes()
    else:
        kind, data = _TENSOR_TYPES[quantization], quantize(values, quantization)
    dimensions = (1, len(values)) if ".conv" in name and values.ndim == 1 else values.shape[::-1]
    _write_integers(file, len(dimensions), len(name), kind, *dimensions)
    file.write(name.encode())
    file.write(data)


def _write_integers(file: BinaryIO, *values: int) -> None:
    file.write(struct.pack(f"<{len(values)}i", *values))
