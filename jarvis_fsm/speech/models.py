"""From `speech.model` to a checked ggml file on disk."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs

from jarvis_fsm.model.config import Quantization, SpeechConfig
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech import ggml

NAMES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")


def cache_folder() -> Path:
    """Shared by all homes."""
    return (
        Path(os.environ.get("JARVIS_CACHE") or platformdirs.user_cache_dir("jarvis-fsm")).expanduser()
        / "models"
    )


def smaller_than(model: str) -> str | None:
    """The next size down that is clearly faster."""
    return {"tiny": None, "base": "tiny", "small": "base"}.get(model.removeprefix("openai/whisper-"), "small")


class Model:
    def __init__(self, config: SpeechConfig) -> None:
        usual: Quantization = "q8_0" if re.search(r"\b(tiny|base)\b", config.model) else "q4_0"
        self.quantization = usual if config.quantization == "auto" else config.quantization
        self.repository: str | None = None
        if Path(config.model).is_absolute():
            self.path = Path(config.model)
            return
        self.repository = (
            f"openai/whisper-{config.model}" if config.model.removesuffix(".en") in NAMES else config.model
        )
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", self.repository):
            raise JarvisError(
                Text(
                    f"Unknown speech model “{config.model}”. Give one of {', '.join(NAMES)}, a Hugging Face repository or a ggml file.",
                    f"音声モデル「{config.model}」は不明です。{', '.join(NAMES)}、Hugging Face のリポジトリ、ggml ファイルから指定してください。",
                )
            )
        self.path = cache_folder() / f"{self.repository.replace('/', '--')}-{self.quantization}.bin"

    @property
    def checksum_path(self) -> Path:
        return self.path.with_suffix(".sha256")

    @property
    def needs_download(self) -> bool:
        return self.repository is not None and not self.path.exists()

    def check_if_present(self) -> None:
        """The quick check, for before anything starts. A model that has yet to be fetched passes."""
        if not self.needs_download:
            self.check(checksum=False)

    def check(self, *, checksum: bool = True) -> None:
        """A file that Jarvis converted is also compared with the checksum taken then."""
        try:
            ggml.check(self.path)
            if (
                checksum
                and self.repository
                and self.checksum_path.exists()
                and self.checksum_path.read_text() != sha256(self.path)
            ):
                raise ggml.CorruptModelError("checksum mismatch")
        except ggml.CorruptModelError as error:
            raise self.unusable(str(error)) from None
        except OSError as error:
            raise self.unusable(error.strerror or str(error)) from None

    def unusable(self, cause: str) -> JarvisError:
        mend = (
            Text("Delete it, and Jarvis will fetch it again.", "削除すると Jarvis が取得し直します。")
            if self.repository
            else Text("Mend speech.model in jarvis.yaml.", "jarvis.yaml の speech.model を直してください。")
        )
        problem = Text(
            f"Cannot use the speech model {self.path}: {cause}. ",
            f"音声モデル {self.path} を使えません: {cause}。",
        )
        return JarvisError(problem + mend)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
