import os
import random

from jarvis_fsm.system.held_file import BLOCK_BYTES, HeldFile


def test_it_reads_as_it_was_written_across_its_blocks_and_is_empty_once_drained():
    data, file = random.Random(0).randbytes(2 * BLOCK_BYTES + 5), HeldFile("5/6 定例.m4a", 0)
    for piece in (data[:3], data[3:BLOCK_BYTES], b"", data[BLOCK_BYTES:]):
        file.append(piece)
    assert (file.stem, file.suffix, file.stat().st_size) == ("5/6 定例", ".m4a", len(data))
    with file.open("rb") as reader:
        reader.seek(BLOCK_BYTES - 2)
        assert reader.read(BLOCK_BYTES + 4) == data[BLOCK_BYTES - 2 : -3]
        reader.seek(-4, os.SEEK_END)
        assert (reader.read(9), reader.read(), reader.tell()) == (data[-4:], b"", len(data))
    assert (b"".join(file.drain()), file.size) == (data, 0)
