"""Fetching a Whisper checkpoint from Hugging Face and having the engine convert it. Only the result is kept."""

import fcntl
import json
import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub
from huggingface_hub.utils.tqdm import tqdm
from loguru import logger
from safetensors import SafetensorError

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.models import Model, sha256
from jarvis_fsm.system.language import local

_SHARD_INDEX = "model.safetensors.index.json"


def download(model: Model) -> None:
    """Fetch and convert a model, which appears whole or not at all. An interrupted download carries on where it stopped."""
    assert model.repository
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    staging = model.path.with_suffix(".download")
    model.path.parent.mkdir(parents=True, exist_ok=True)
    with model.path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another home may be fetching the same model
        if not model.needs_download:
            return
        checkpoint = _HubCheckpoint(model.repository, staging)
        try:
            staging.mkdir(exist_ok=True)
            converted = Path(tempfile.mkdtemp(dir=staging)) / model.path.name
            model.engine.convert(checkpoint, converted, model.quantization)
            model.engine.check(converted)
            model.checksum_path.write_text(sha256(converted))
            converted.replace(model.path)
        except (KeyError, ValueError, OSError, SafetensorError) as error:
            raise _failed(model.repository, error) from None
        finally:
            shutil.rmtree(staging, ignore_errors=True)


class _HubCheckpoint:
    """Making one fetches the files that every engine needs into `staging`."""

    def __init__(self, repository: str, staging: Path) -> None:
        self._repository, self._staging = repository, staging
        with self._fetching():
            self.config, self.vocabulary, self.weights = self._fetch()

    def file(self, name: str) -> Path:
        with self._fetching():
            return self._file(name)

    @contextmanager
    def _fetching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the hub's client raises whatever its HTTP library does
            logger.opt(exception=True).debug("The download failed")
            raise _failed(self._repository, error) from None

    def _fetch(self) -> tuple[Path, Path, Sequence[Path]]:
        config = self._file("config.json")
        if json.loads(config.read_bytes()).get("model_type") != "whisper":
            raise ValueError("not a Whisper model")
        cached = self._cached("model.safetensors") and self._cached("vocab.json")
        files = ["vocab.json"] if cached else huggingface_hub.list_repo_files(self._repository)
        vocabulary = self._file("vocab.json" if "vocab.json" in files else "tokenizer.json")
        shards = ["model.safetensors"]
        if _SHARD_INDEX in files and shards[0] not in files:
            shards = sorted(set(json.loads(self._file(_SHARD_INDEX).read_bytes())["weight_map"].values()))
        logger.info(
            local(
                Text(
                    "Fetching the speech model {}. This happens once.",
                    "音声モデル {} を取得します（初回のみ）。",
                )
            ),
            self._repository,
        )
        return config, vocabulary, [self._weights(shard) for shard in shards]

    def _weights(self, name: str) -> Path:
        if cached := self._cached(name):
            return cached
        path = self._file(name, _Bar)
        expected = (
            huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(self._repository, name)).etag
            or ""
        )
        if len(expected) == 64 and expected != sha256(path):  # a large file's ETag is its SHA-256
            path.unlink()
            raise ValueError(f"{name} arrived damaged")
        return path

    def _file(self, name: str, bar: type[tqdm] | None = None) -> Path:
        return self._cached(name) or Path(
            huggingface_hub.hf_hub_download(
                self._repository, name, local_dir=self._staging, tqdm_class=bar or _NoBar
            )
        )

    def _cached(self, name: str) -> Path | None:
        """The copy that another program already put in Hugging Face's own cache."""
        found = huggingface_hub.try_to_load_from_cache(self._repository, name)
        return Path(found) if isinstance(found, str) else None


class _Bar(tqdm):
    """A progress bar that also shows in a service's log, where it is redrawn only every ten seconds."""

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            *arguments, **options | {"disable": False, "mininterval": 0.2 if sys.stderr.isatty() else 10}
        )


class _NoBar(tqdm):
    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(*arguments, **options | {"disable": True})  # type: ignore[no-untyped-call]


def _failed(repository: str, error: Exception) -> JarvisError:
    cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0].split('. ')[0][:160]}"
    return JarvisError(
        Text(
            f"Cannot fetch the speech model {repository} ({cause}). Check speech.model and the network.",
            f"音声モデル {repository} を取得できません（{cause}）。speech.model とネットワークを確認してください。",
        ),
        ErrorCode.DOWNLOAD_FAILED,
    )
