"""The folder in which models are kept once they are converted, and the checksums beside them."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs

_BESIDE_A_MODEL = (".sha256", ".lock", ".download")


def cache_folder() -> Path:
    """Where downloaded models are kept, for all homes."""
    return (
        Path(os.environ.get("JARVIS_CACHE") or platformdirs.user_cache_dir("jarvis-fsm")).expanduser()
        / "models"
    )


def cached_models() -> list[Path]:
    """The models in the cache folder, of every kind."""
    return sorted(path for path in cache_folder().glob("[!.]*") if path.suffix not in _BESIDE_A_MODEL)


def is_repository(name: str) -> bool:
    """Whether this has the form of a Hugging Face repository's name."""
    return re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) is not None


def checksum_path(model: Path) -> Path:
    return model.with_suffix(".sha256")


def matches_checksum(model: Path) -> bool:
    """Whether a model is as it was when it was converted. One that has no checksum passes."""
    checksum = checksum_path(model)
    return not checksum.exists() or checksum.read_text() == sha256(model)


def sha256(path: Path) -> str:
    """The digest of a file, or the digests of a folder's files, one to a line."""
    return "\n".join(map(_digest, _files_of(path)))


def size_in_bytes(path: Path) -> int:
    return sum(file.stat().st_size for file in _files_of(path))


def _files_of(path: Path) -> list[Path]:
    return sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
