"""Fetching a model from Hugging Face and putting a converted copy in the cache. Only that copy is kept."""

import fcntl
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub
from huggingface_hub.utils.tqdm import tqdm
from loguru import logger
from safetensors import SafetensorError

from jarvis_fsm.system.model_cache import checksum_path, sha256

_ANSWER_SECONDS = 10
_CONVERTING = "tmp"


class FetchError(Exception):
    """A model could not be fetched or converted. The message gives the cause in a few words."""

    def __init__(self, cause: Exception) -> None:
        first_sentence = str(cause).strip().partition("\n")[0].split(". ")[0]
        super().__init__(f"{type(cause).__name__}: {first_sentence[:160]}")


def put_in_cache(path: Path, convert: Callable[[Path, Path], None]) -> None:
    """Make the model at `path`, which appears whole or not at all. Raises `FetchError`.

    `convert` is given a folder for its downloads and the path to write. If the process is killed, the next try
    keeps the files that had arrived whole. The hub's client cannot resume one that had not.
    """
    staging = path.with_suffix(".download")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # another home may be fetching the same model
            if path.exists():
                return
            try:
                staging.mkdir(exist_ok=True)
                _clear_unfinished(staging)
                converted = Path(tempfile.mkdtemp(prefix=_CONVERTING, dir=staging)) / path.name
                convert(staging, converted)
                checksum_path(path).write_text(sha256(converted))
                converted.replace(path)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except (KeyError, ValueError, OSError, SafetensorError) as error:
        raise FetchError(error) from None


def _clear_unfinished(staging: Path) -> None:
    """Each try that was killed would otherwise leave up to a model's size on the disk."""
    for folder in staging.glob(f"{_CONVERTING}*/"):
        shutil.rmtree(folder)
    for part in staging.rglob("*.incomplete"):
        part.unlink()


class Repository:
    """The files of a Hugging Face repository, each fetched into `staging` when it is asked for. Raises `FetchError`."""

    def __init__(self, name: str, staging: Path) -> None:
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        self._name, self._staging = name, staging

    def check_reachable(self, name: str) -> None:
        """Ask once after a file that is not at hand. With no network, a download would retry for half a minute."""
        if not self.cached(name):
            with _fetching():
                url = huggingface_hub.hf_hub_url(self._name, name)
                huggingface_hub.get_hf_file_metadata(url, timeout=_ANSWER_SECONDS)

    def names(self) -> list[str]:
        with _fetching():
            return huggingface_hub.list_repo_files(self._name)

    def file(self, name: str) -> Path:
        return self.cached(name) or self._download(name, _NoBar)

    def large_file(self, name: str) -> Path:
        """Fetch a file with a progress bar, and check it against the hub's digest."""
        if cached := self.cached(name):
            return cached
        path = self._download(name, _Bar)
        with _fetching():
            expected = huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(self._name, name)).etag
            if (
                expected and len(expected) == 64 and expected != sha256(path)
            ):  # a large file's ETag is its SHA-256
                path.unlink()
                raise ValueError(f"{name} arrived damaged")
        return path

    def cached(self, name: str) -> Path | None:
        """The copy that another program already put in Hugging Face's own cache."""
        with _fetching():
            found = huggingface_hub.try_to_load_from_cache(self._name, name)
        return Path(found) if isinstance(found, str) else None

    def _download(self, name: str, bar: type[tqdm]) -> Path:
        with _fetching():
            return Path(
                huggingface_hub.hf_hub_download(self._name, name, local_dir=self._staging, tqdm_class=bar)
            )


@contextmanager
def _fetching() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client raises whatever its HTTP library does
        logger.opt(exception=True).debug("The download failed")
        raise FetchError(error) from None


class _Bar(tqdm):
    """A progress bar that also shows in a service's log, where it is redrawn only every ten seconds."""

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            *arguments, **options | {"disable": False, "mininterval": 0.2 if sys.stderr.isatty() else 10}
        )


class _NoBar(tqdm):
    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(*arguments, **options | {"disable": True})  # type: ignore[no-untyped-call]
