"""From the name of a sentence model to its converted file in the cache."""

import hashlib
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.model_cache import cache_folder, is_repository, matches_checksum

# The files that a model is converted from, as sentence-transformers saves them.
CONFIG, POOLING, VOCABULARY, WEIGHTS = (
    "config.json",
    "1_Pooling/config.json",
    "sentencepiece.bpe.model",
    "model.safetensors",
)
FORMAT = "meaning2"  # a change to the converted file, or to the vectors that it gives, takes a new name


class SentenceModel:
    """The model that `meaning.model` names: a Hugging Face repository, or the absolute path of a folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = Path(name) if Path(name).is_absolute() else None
        if self.folder:
            stem = f"folder--{self._fingerprint(self.folder)}"
        elif is_repository(name):
            stem = name.replace("/", "--")
        else:
            raise self.unsuitable("neither a Hugging Face repository nor a folder")
        self.path = cache_folder() / f"{stem}-{FORMAT}.safetensors"

    @property
    def needs_download(self) -> bool:
        return self.folder is None and not self.path.exists()

    def check(self) -> None:
        """Raise `JarvisError` unless the converted file matches the checksum that was taken of it."""
        if self.path.exists() and not matches_checksum(self.path):
            raise self.damaged("checksum mismatch")

    def unsuitable(self, cause: str) -> JarvisError:
        return JarvisError(
            Text(
                f"Cannot use {self.name} for recall by meaning ({cause}). Mend meaning.model in jarvis.yaml.",
                f"{self.name} は意味による検索に使えません（{cause}）。jarvis.yaml の meaning.model を直してください。",
            ),
            ErrorCode.BAD_MODEL,
        )

    def not_fetched(self, cause: str) -> JarvisError:
        if self.folder:
            return self.unsuitable(cause)
        return JarvisError(
            Text(
                f"Cannot fetch the meaning model {self.name} ({cause}). Check the network, and run `jarvis models fetch`.",
                f"意味モデル {self.name} を取得できません（{cause}）。ネットワークを確認し、`jarvis models fetch` を実行してください。",
            ),
            ErrorCode.DOWNLOAD_FAILED,
        )

    def damaged(self, cause: str) -> JarvisError:
        return JarvisError(
            Text(
                f"The meaning model {self.path} is damaged ({cause}). Delete it, and run `jarvis models fetch`.",
                f"意味モデル {self.path} が壊れています（{cause}）。削除して `jarvis models fetch` を実行してください。",
            ),
            ErrorCode.BAD_MODEL,
        )

    def _fingerprint(self, folder: Path) -> str:
        """A name that changes when the folder's weights do, so that they are converted again."""
        try:
            weights = (folder / WEIGHTS).stat()
        except OSError as error:
            raise self.unsuitable(f"{WEIGHTS}: {error.strerror}") from None
        return hashlib.sha256(f"{folder!r} {weights.st_size} {weights.st_mtime_ns}".encode()).hexdigest()[:16]
