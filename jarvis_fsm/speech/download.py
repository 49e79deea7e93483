"""Fetching a Whisper checkpoint from Hugging Face and having the engine convert it. Only the result is kept."""

import json
from collections.abc import Sequence
from pathlib import Path

from loguru import logger

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.models import Model
from jarvis_fsm.system.language import local
from jarvis_fsm.system.model_download import FetchError, Repository, put_in_cache

_SHARD_INDEX = "model.safetensors.index.json"
_FETCHING = Text(
    "Fetching the speech model {}. This happens once.", "音声モデル {} を取得します（初回のみ）。"
)


def download(model: Model) -> None:
    """Fetch and convert a model, which appears whole or not at all. An interrupted download carries on where it stopped."""
    repository = model.repository
    assert repository

    def convert(staging: Path, target: Path) -> None:
        model.engine.convert(_HubCheckpoint(repository, staging), target, model.quantization)
        model.engine.check(target)

    try:
        put_in_cache(model.path, convert)
    except FetchError as cause:
        raise JarvisError(
            Text(
                f"Cannot fetch the speech model {repository} ({cause}). Check speech.model and the network.",
                f"音声モデル {repository} を取得できません（{cause}）。speech.model とネットワークを確認してください。",
            ),
            ErrorCode.DOWNLOAD_FAILED,
        ) from None


class _HubCheckpoint:
    """Making one fetches the files that every engine needs into `staging`."""

    def __init__(self, name: str, staging: Path) -> None:
        self._repository = repository = Repository(name, staging)
        self.config = self.file("config.json")
        if json.loads(self.config.read_bytes()).get("model_type") != "whisper":
            raise ValueError("not a Whisper model")
        cached = repository.cached("model.safetensors") and repository.cached("vocab.json")
        files = ["vocab.json"] if cached else repository.names()
        self.vocabulary = self.file("vocab.json" if "vocab.json" in files else "tokenizer.json")
        shards = ["model.safetensors"]
        if _SHARD_INDEX in files and shards[0] not in files:
            shards = sorted(set(json.loads(self.file(_SHARD_INDEX).read_bytes())["weight_map"].values()))
        logger.info(local(_FETCHING), name)
        self.weights: Sequence[Path] = [repository.large_file(shard) for shard in shards]

    def file(self, name: str) -> Path:
        return self._repository.file(name)
