"""CTranslate2 with int8 weights, from the `fast` extra. A model is a folder."""

import sys
from importlib.util import find_spec
from pathlib import Path

from jarvis_fsm.model.config import Quantization
from jarvis_fsm.speech.engine import Checkpoint, CorruptModelError, Recognizer, SpeechEngine

_FILES = ("config.json", "model.bin", "vocabulary.json")


class CTranslate2:
    # On a Mac it has only the processor, while whisper.cpp has Metal.
    speed = 0.5 if sys.platform == "darwin" else 1.5

    def takes(self, model: str) -> bool:
        """A path names a ggml file, which only whisper.cpp reads."""
        return not Path(model).is_absolute() and find_spec("ctranslate2") is not None

    def file_ending(self, quantization: Quantization) -> str:
        return "int8.ct2"

    def convert(self, checkpoint: Checkpoint, target: Path, quantization: Quantization) -> None:
        from jarvis_fsm.speech.engines.ctranslate2.convert import convert

        convert(checkpoint, target)

    def check(self, path: Path) -> None:
        """CTranslate2 itself refuses a file that is cut short."""
        for name in _FILES:
            if not (path / name).is_file():
                raise CorruptModelError(f"no {name}")

    def load(self, path: Path, threads: int) -> Recognizer:
        from jarvis_fsm.speech.engines.ctranslate2.recognizer import CTranslate2Recognizer

        return CTranslate2Recognizer(path, threads)


ENGINE: SpeechEngine = CTranslate2()
