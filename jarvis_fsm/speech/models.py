"""From `speech.model` to an engine, and to a checked model on disk in that engine's format."""

import re
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.model.config import Quantization, SpeechConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech import choice
from jarvis_fsm.speech.choice import AUTO, BEST, USUAL, Choice
from jarvis_fsm.speech.engine import CorruptModelError
from jarvis_fsm.speech.engines import choose_engine, engines
from jarvis_fsm.speech.machine import this_machine
from jarvis_fsm.speech.timings import TimingsFile
from jarvis_fsm.system.model_cache import cache_folder, checksum_path, is_repository, matches_checksum

NAMES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
_DOWNLOAD_MEGABYTES = {"tiny": 151, "base": 290, "small": 967, "large-v3-turbo": 1618}
_RELEASED_BEST_FILE = "openai--whisper-large-v3-turbo-q4_0.bin"  # whoever has it is spared another download


def smaller_than(model: str) -> str | None:
    """The next size down that is clearly faster."""
    return {"tiny": None, "base": "tiny", "small": "base"}.get(model.removeprefix("openai/whisper-"), "small")


class Model:
    """The model that the settings name: which engine runs it, where it is on disk, and where it comes from.

    `auto` stands for the model at hand: the one chosen for listening once that is ready, and until then small.
    """

    def __init__(self, config: SpeechConfig) -> None:
        if config.model == AUTO:
            config = replace(config, model=_at_hand(config))
        self.name = config.model.removeprefix("openai/whisper-")
        self.engine_name = choose_engine(config.model, config.engine)
        self.engine = engines()[self.engine_name]
        self.quantization = (
            _usual_quantization(self.name) if config.quantization == "auto" else config.quantization
        )
        self.repository: str | None = None
        if Path(config.model).is_absolute():
            self.path = Path(config.model)
            return
        self.repository = (
            f"openai/whisper-{config.model}" if config.model.removesuffix(".en") in NAMES else config.model
        )
        if not is_repository(self.repository):
            raise JarvisError(
                Text(
                    f"Unknown speech model “{config.model}”. Give one of {', '.join(NAMES)}, a Hugging Face repository or a ggml file.",
                    f"音声モデル「{config.model}」は不明です。{', '.join(NAMES)}、Hugging Face のリポジトリ、ggml ファイルから指定してください。",
                ),
                ErrorCode.BAD_MODEL,
            )
        ending = self.engine.file_ending(self.quantization)
        self.path = cache_folder() / f"{self.repository.replace('/', '--')}-{ending}"

    @property
    def checksum_path(self) -> Path:
        return checksum_path(self.path)

    @property
    def needs_download(self) -> bool:
        return self.repository is not None and not self.path.exists()

    @property
    def download_size(self) -> str | None:
        megabytes = _DOWNLOAD_MEGABYTES.get(self.name)
        return f"{megabytes:,} MB" if megabytes else None

    def check_if_present(self) -> None:
        """Check the model quickly, without its checksum. A model that has yet to be fetched passes."""
        if not self.needs_download:
            self.check(checksum=False)

    def check(self, *, checksum: bool = True) -> None:
        """Raise `JarvisError` unless the model is whole. One that Jarvis converted must also match the checksum taken then."""
        try:
            self.engine.check(self.path)
            if checksum and self.repository and not matches_checksum(self.path):
                raise CorruptModelError("checksum mismatch")
        except CorruptModelError as error:
            raise self.unusable(str(error)) from None
        except OSError as error:
            raise self.unusable(error.strerror or str(error)) from None

    def unusable(self, cause: str) -> JarvisError:
        """The error for a model that cannot be used, with how to mend it."""
        mend = (
            Text("Delete it, and Jarvis will fetch it again.", "削除すると Jarvis が取得し直します。")
            if self.repository
            else Text("Mend speech.model in jarvis.yaml.", "jarvis.yaml の speech.model を直してください。")
        )
        problem = Text(
            f"Cannot use the speech model {self.path}: {cause}. ",
            f"音声モデル {self.path} を使えません: {cause}。",
        )
        return JarvisError(problem + mend, ErrorCode.BAD_MODEL)


def timings_for(config: SpeechConfig) -> TimingsFile:
    return TimingsFile(config, _usual_engine(config))


def listening_choice(config: SpeechConfig, *, by_estimate: bool = False) -> Choice:
    """What the timings so far choose. `by_estimate` leaves out those of the best model itself."""
    timings = {
        name: kept for name, kept in timings_for(config).read().items() if not by_estimate or name != BEST
    }
    return choice.for_listening(timings, this_machine(_usual_engine(config)), config)


def _usual_quantization(name: str) -> Quantization:
    """q4_0 is for speed. It garbles the smallest models, and the best one is chosen for its accuracy."""
    if name == BEST and not (cache_folder() / _RELEASED_BEST_FILE).exists():
        return "q8_0"
    return "q8_0" if re.search(r"\b(tiny|base)\b", name) else "q4_0"


def _at_hand(config: SpeechConfig) -> str:
    chosen = listening_choice(config).model
    is_confirmed = chosen != BEST or BEST in timings_for(config).read()
    return chosen if is_confirmed and not Model(replace(config, model=chosen)).needs_download else USUAL


def _usual_engine(config: SpeechConfig) -> str:
    return Model(replace(config, model=USUAL)).engine_name
