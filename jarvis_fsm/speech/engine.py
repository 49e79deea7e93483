"""What a speech engine provides: its own form of a Whisper model on disk, and a recognizer that runs it.

The rest is shared by all engines: downloading, checksums, the worker process and its supervision, and weighing the name.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from jarvis_fsm.model.config import Quantization

if TYPE_CHECKING:
    from jarvis_fsm.audio.samples import Samples


class SpeechEngine(Protocol):
    """A module in `speech/engines/` names one of these `ENGINE`.

    Every such module is imported whether or not it is used, so it imports its library inside `convert` and `load`.
    """

    speed: float  # as a multiple of whisper.cpp's; the fastest engine that takes the model runs it

    def takes(self, model: str) -> bool:
        """Whether the engine is installed and can run this `speech.model`: a size, a repository or an absolute path."""

    def file_ending(self, quantization: Quantization) -> str:
        """How a converted model's name ends, such as `q4_0.bin`. The part before the dot must be this engine's alone."""

    def convert(self, checkpoint: "Checkpoint", target: Path, quantization: Quantization) -> None:
        """Write the checkpoint to `target`, as a file or a folder. Raises KeyError or ValueError if it is unsuitable."""

    def check(self, path: Path) -> None:
        """Check quickly that a model is whole. Raises `CorruptModelError` or OSError."""

    def load(self, path: Path, threads: int) -> "Recognizer":
        """Load a model. This runs in the worker process, where a crash or a hang takes nothing else with it."""


class Checkpoint(Protocol):
    """A Whisper model as Hugging Face publishes it."""

    config: Path
    vocabulary: Path  # `vocab.json`, or `tokenizer.json` where there is none
    weights: Sequence[Path]  # safetensors

    def file(self, name: str) -> Path:
        """Fetch any other file of the repository."""


class Recognizer(Protocol):
    """A loaded model. `reconsider`, `score` and `complete` ask about the speech that was last given to `transcribe`."""

    def languages(self) -> list[str] | None:
        """The codes of the languages that the model knows, or None if it failed to load."""

    def try_decoder(self) -> bool:
        """Whether `reconsider`, `score` and `complete` work here. If not, or if trying crashes, the name is matched on the text alone."""

    def transcribe(self, samples: "Samples", language: str, choices: list[str], smallest_window: int) -> str:
        """Write down one utterance, encoding at least `smallest_window` fiftieths of a second.

        When `language` is `auto`, choose among `choices`, or among all languages if there are none.
        """

    def reconsider(self, smallest_window: int) -> str:
        """Write the same speech down again, with a wider search than the quick one of `transcribe`.

        It is encoded again only if its window was smaller than this.
        """

    def score(self, before: str, word: str) -> float:
        """How likely it is that `word` was said next after `before`, as the mean log-probability of its tokens."""

    def complete(self, before: str, word: str) -> str:
        """What was said after `before` and `word`, if those are taken as given."""


class CorruptModelError(ValueError):
    """A model on disk is damaged, or is not in the engine's format. The message says how, in a few words."""
