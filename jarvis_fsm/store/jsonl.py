"""JSON Lines exports that know, from their own last line, how far they have got."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Records = Callable[[int], Iterable[tuple[int, dict[str, Any]]]]

_BLOCK_BYTES = 4096


def catch_up(path: Path, records_after: Records, *, afresh: bool = False) -> None:
    """Append every record with a `seq` above the file's last.

    A line torn by a crash is dropped first, and a file that is missing or not ours is written again whole.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        start, tail = file.seek(0, os.SEEK_END), b""
        while start and tail.count(b"\n") < 2:
            start = file.seek(max(0, start - len(tail) - _BLOCK_BYTES))
            tail = file.read()
        whole, _, torn = tail.rpartition(b"\n")
        last = 0 if afresh else _seq(whole.rpartition(b"\n")[2])
        file.seek(start + len(whole) + 1 if last else 0)
        if torn or not last:
            file.truncate()
        for seq, record in records_after(last):
            file.write(json.dumps({**record, "seq": seq}, ensure_ascii=False).encode() + b"\n")


def _seq(line: bytes) -> int:
    try:
        return int(json.loads(line)["seq"])
    except (ValueError, KeyError, TypeError):
        return 0
