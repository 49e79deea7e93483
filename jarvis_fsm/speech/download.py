"""Fetching a Whisper checkpoint from Hugging Face and having the engine convert it. Only the result is kept."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from loguru import logger

from jarvis_fsm.audio.native_process import NativeProcess
from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.models import Model
from jarvis_fsm.system.language import local
from jarvis_fsm.system.model_download import FetchError, Repository, put_in_cache

_SHARD_INDEX = "model.safetensors.index.json"
_CONFIG = "config.json"
_LOWEST_PRIORITY = 19
_LONGEST_SECONDS = 24 * 3600
_FETCHING = Text(
    "Fetching the speech model {}. This happens once.", "音声モデル {} を取得します（初回のみ）。"
)


def download(model: Model) -> None:
    """Fetch and convert a model, which appears whole or not at all."""
    repository = model.repository
    assert repository

    def convert(staging: Path, target: Path) -> None:
        model.engine.convert(_HubCheckpoint(repository, staging, _title(model)), target, model.quantization)
        model.engine.check(target)

    with _fetching(model):
        put_in_cache(model.path, convert)


def download_in_child(config: SpeechConfig) -> None:
    """`download` beside a microphone: in a process that yields the processor, and takes its memory with it."""
    model = Model(config)
    logger.info(local(_FETCHING), _title(model))
    with closing(NativeProcess(__name__, json.dumps(to_plain(config)))) as child:
        reply = child.reply(_LONGEST_SECONDS)
    if reply is None:
        raise _not_fetched(model, f"status {child.process.returncode}")
    if "error" in reply:
        raise JarvisError(read_as(Text, reply["error"]), ErrorCode.DOWNLOAD_FAILED)


def check_reachable(model: Model) -> None:
    """Raise `JarvisError` within seconds if a download would get no answer."""
    assert model.repository
    with _fetching(model):
        Repository(model.repository, model.path.parent).check_reachable(_CONFIG)


def _title(model: Model) -> str:
    return f"{model.repository}, {model.download_size}" if model.download_size else str(model.repository)


@contextmanager
def _fetching(model: Model) -> Iterator[None]:
    try:
        yield
    except FetchError as cause:
        raise _not_fetched(model, str(cause)) from None


def _not_fetched(model: Model, cause: str) -> JarvisError:
    return JarvisError(
        Text(
            f"Cannot fetch the speech model {_title(model)} ({cause}). Check speech.model and the network.",
            f"音声モデル {_title(model)} を取得できません（{cause}）。speech.model とネットワークを確認してください。",
        ),
        ErrorCode.DOWNLOAD_FAILED,
    )


class _HubCheckpoint:
    """Making one fetches the files that every engine needs into `staging`."""

    def __init__(self, name: str, staging: Path, title: str) -> None:
        self._repository = repository = Repository(name, staging)
        self.config = self.file(_CONFIG)
        if json.loads(self.config.read_bytes()).get("model_type") != "whisper":
            raise ValueError("not a Whisper model")
        cached = repository.cached("model.safetensors") and repository.cached("vocab.json")
        files = ["vocab.json"] if cached else repository.names()
        self.vocabulary = self.file("vocab.json" if "vocab.json" in files else "tokenizer.json")
        shards = ["model.safetensors"]
        if _SHARD_INDEX in files and shards[0] not in files:
            shards = sorted(set(json.loads(self.file(_SHARD_INDEX).read_bytes())["weight_map"].values()))
        logger.info(local(_FETCHING), title)
        self.weights: Sequence[Path] = [repository.large_file(shard) for shard in shards]

    def file(self, name: str) -> Path:
        return self._repository.file(name)


def _download_for_parent(config: str) -> None:
    os.nice(_LOWEST_PRIORITY)
    try:
        download(Model(read_as(SpeechConfig, json.loads(config))))
    except JarvisError as error:
        print(json.dumps({"error": to_plain(error.text)}))
    else:
        print(json.dumps({}))


if __name__ == "__main__":
    _download_for_parent(sys.argv[1])
