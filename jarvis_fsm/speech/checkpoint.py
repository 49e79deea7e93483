"""Reading the files of a Hugging Face Whisper checkpoint, with numpy alone."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import safetensors

from jarvis_fsm.audio.samples import Samples

END_OF_TEXT = "<|endoftext|>"
# A vocabulary writes each byte as a printable character: itself where it is one, or else the next from U+0100.
_UNPRINTABLE = [byte for byte in range(256) if byte == ord(" ") or not chr(byte).isprintable()]
_TO_BYTES = {0x100 + index: byte for index, byte in enumerate(_UNPRINTABLE)}


def ordinary_tokens(vocabulary: Path) -> list[str]:
    """The tokens that are text, in the order of their ids, from a `vocab.json` or a `tokenizer.json`."""
    content = json.loads(vocabulary.read_bytes())
    ids: dict[str, int] = content["model"]["vocab"] if isinstance(content.get("model"), dict) else content
    return sorted((token for token in ids if token != END_OF_TEXT), key=ids.__getitem__)


def token_bytes(token: str) -> bytes:
    return token.translate(_TO_BYTES).encode("latin-1")


def tensors(path: Path) -> Iterator[tuple[str, Samples]]:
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
