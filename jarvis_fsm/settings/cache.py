"""Results worked out from the rule files, kept in the home so that the next command starts sooner.

An entry is a digest and then JSON. The digest covers the JSON, the texts that it was made from and the code that made it,
so an entry that is stale or damaged is never used. The folder can be deleted at any time.
"""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec

from jarvis_fsm.system.files import write_atomically

T = TypeVar("T")

_OWN_CODE = ("model/**/*.py", "hearing/**/*.py", "settings/**/*.py", "*/settings.py", "system/encoding.py")
_LIBRARIES = ("chardet", "msgspec", "rapidfuzz", "ruamel.yaml")


@dataclass(frozen=True)
class CacheEntry:
    path: Path
    inputs: Sequence[str | None]  # all that the value depends on, apart from the code
    writable: bool

    def read(self, kind: type[T]) -> T | None:
        with suppress(OSError):
            digest, _, body = self.path.read_bytes().partition(b"\n")
            if digest == self._digest(body).encode():
                return msgspec.json.decode(body, type=kind)
        return None

    def write(self, value: object) -> None:
        if self.writable:
            body = msgspec.json.encode(value)
            with suppress(OSError):
                write_atomically(self.path, f"{self._digest(body)}\n{body.decode()}")

    def _digest(self, body: bytes) -> str:
        return hashlib.sha256(msgspec.json.encode([_code_digest(), self.inputs]) + body).hexdigest()


@cache
def _code_digest() -> str:
    digest = hashlib.sha256(sys.version.encode())
    for pattern in _OWN_CODE:
        for path in sorted(Path(__file__).parent.parent.glob(pattern)):
            digest.update(path.read_bytes())
    for spec in map(
        find_spec, _LIBRARIES
    ):  # asking for their versions would take longer than the cache saves
        if spec and spec.origin:
            digest.update(str(Path(spec.origin).stat().st_ctime_ns).encode())
    return digest.hexdigest()
