"""whisper.cpp's model file: its layout, and a check that a file is whole.

whisper.cpp opens a missing, empty or truncated model without complaint, and segfaults on first use.

The layout, all little-endian int32 unless said: the magic number; `Header`; the mel filters' two
dimensions and their float32 values; the vocabulary's size and each token as length and bytes; then each
tensor as rank, name length, type, dimensions (innermost first), name and data.
"""

import math
import os
import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

from jarvis_fsm.speech.engine import CorruptModelError

MAGIC = 0x67676D6C


class Header(NamedTuple):
    vocabulary: int
    audio_positions: int
    audio_width: int
    audio_heads: int
    audio_layers: int
    text_positions: int
    text_width: int
    text_heads: int
    text_layers: int
    mel_bins: int
    file_type: int

    @property
    def tensors(self) -> int:
        return 7 + 15 * self.audio_layers + 4 + 24 * self.text_layers


F32, F16, Q4_0, Q8_0 = 0, 1, 2, 8
# Tensor type -> (values in a block, bytes in a block), for the types that whisper.cpp's own tools write.
_BLOCKS = {
    F32: (1, 4),
    F16: (1, 2),
    Q4_0: (32, 18),
    3: (32, 20),
    6: (32, 22),
    7: (32, 24),
    Q8_0: (32, 34),
    10: (256, 84),
    11: (256, 110),
    12: (256, 144),
    13: (256, 176),
    14: (256, 210),
}
_MOST_TOKENS = 1_000_000


def check(path: Path) -> None:
    """Check that the file is whole, without reading the weights. Raises `CorruptModelError` or OSError."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        if size < 4 or _integers(file, 1) != (MAGIC,):
            raise CorruptModelError("not a ggml file")
        header = Header(*_integers(file, len(Header._fields)))
        _skip(file, 4 * math.prod(_integers(file, 2)), size)
        (tokens,) = _integers(file, 1)
        if not 0 < tokens <= _MOST_TOKENS or min(header[:-1]) <= 0:
            raise CorruptModelError("bad header")
        for _ in range(tokens):
            _skip(file, _integers(file, 1)[0], size)
        for _ in range(header.tensors):
            rank, name_length, kind = _integers(file, 3)
            if not 1 <= rank <= 4 or kind not in _BLOCKS or name_length <= 0:
                raise CorruptModelError("bad tensor")
            values, block_bytes = _BLOCKS[kind]
            _skip(file, name_length + math.prod(_integers(file, rank)) // values * block_bytes, size)


def _integers(file: BinaryIO, count: int) -> tuple[int, ...]:
    data = file.read(4 * count)
    if len(data) < 4 * count:
        raise CorruptModelError("truncated")
    return struct.unpack(f"<{count}i", data)


def _skip(file: BinaryIO, length: int, size: int) -> None:
    if length < 0 or file.seek(min(length, size), os.SEEK_CUR) > size:
        raise CorruptModelError("truncated")
