"""A Hugging Face Whisper checkpoint to a ggml file, with numpy alone."""

import json
import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import safetensors

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.model.config import Quantization
from jarvis_fsm.speech.engines.whisper_cpp import ggml

_TENSOR_TYPES = {"f16": ggml.F16, "q8_0": ggml.Q8_0, "q4_0": ggml.Q4_0}
_FILE_TYPES = {"f16": 1, "q8_0": 2007, "q4_0": 2002}  # thousands are the version of the quantization format
_BLOCK = 32
_FOURIER_SAMPLES = 400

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
    filters, tokens = mel_filters(header.mel_bins), _tokens(json.loads(vocabulary.read_bytes()))
    with target.open("wb") as file:
        _write_integers(file, ggml.MAGIC, *header, *filters.shape)
        file.write(filters.astype("<f4").tobytes())
        _write_integers(file, len(tokens))
        for token in tokens:
            _write_integers(file, len(token))
            file.write(token)
        for shard in weights:
            for source_name, values in _tensors(shard):
                if name := _ggml_name(source_name):
                    _write_tensor(file, name, values, quantization)


def mel_filters(bins: int) -> Samples:
    """Slaney's filter bank, which Whisper was trained with. Newer checkpoints do not ship it."""
    linear_hertz, knee_hertz, log_step = 200 / 3, 1000, np.log(6.4) / 27
    knee = knee_hertz / linear_hertz
    mels = np.linspace(0, knee + np.log(SAMPLE_RATE / 2 / knee_hertz) / log_step, bins + 2)
    edges = np.where(mels < knee, mels * linear_hertz, knee_hertz * np.exp(log_step * (mels - knee)))[:, None]
    hertz = np.fft.rfftfreq(_FOURIER_SAMPLES, 1 / SAMPLE_RATE)
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)))
    filters: Samples = (triangles * 2 / (high - low)).astype(np.float32)
    return filters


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


def _tokens(vocabulary: dict[str, Any]) -> list[bytes]:
    """The bytes of each ordinary token, in the order of their ids.

    The vocabulary writes each byte as a printable character: itself where it is one, or else the next from U+0100.
    """
    ids: dict[str, int] = (
        vocabulary["model"]["vocab"] if isinstance(vocabulary.get("model"), dict) else vocabulary
    )
    unprintable = [byte for byte in range(256) if byte == ord(" ") or not chr(byte).isprintable()]
    to_bytes = {0x100 + index: byte for index, byte in enumerate(unprintable)}
    ordinary = sorted((token for token in ids if token != "<|endoftext|>"), key=ids.__getitem__)
    return [token.translate(to_bytes).encode("latin-1") for token in ordinary]


def _tensors(path: Path) -> Iterator[tuple[str, Samples]]:
    with safetensors.safe_open(path, "np") as shard:
        names = shard.keys()
        if all(shard.get_slice(name).get_dtype() != "BF16" for name in names):
            yield from ((name, shard.get_tensor(name).astype(np.float32)) for name in names)
            return
    # numpy has no bfloat16, which is the upper half of a float32.
    for name, tensor in safetensors.deserialize(path.read_bytes()):
        if tensor["dtype"] == "BF16":
            values = (np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16).view(np.float32)
        else:
            values = np.frombuffer(tensor["data"], {"F16": "<f2", "F32": "<f4"}[tensor["dtype"]]).astype(
                np.float32
            )
        yield name, values.reshape(tensor["shape"])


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
