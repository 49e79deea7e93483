"""whisper.cpp, through pywhispercpp. A model is one ggml file."""

from pathlib import Path

from jarvis_fsm.model.config import Quantization
from jarvis_fsm.speech.engine import Checkpoint, Recognizer, SpeechEngine
from jarvis_fsm.speech.engines.whisper_cpp import ggml


class WhisperCpp:
    speed = 1.0

    def takes(self, model: str) -> bool:
        """Always, as the engine that every install has. For a file that is no model, `check` then says what is wrong."""
        return True

    def file_ending(self, quantization: Quantization) -> str:
        return f"{quantization}.bin"

    def convert(self, checkpoint: Checkpoint, target: Path, quantization: Quantization) -> None:
        from jarvis_fsm.speech.engines.whisper_cpp.convert import convert

        convert(checkpoint.config, checkpoint.vocabulary, checkpoint.weights, target, quantization)

    def check(self, path: Path) -> None:
        ggml.check(path)

    def load(self, path: Path, threads: int) -> Recognizer:
        from jarvis_fsm.speech.engines.whisper_cpp.recognizer import WhisperCppRecognizer

        return WhisperCppRecognizer(str(path), threads)


ENGINE: SpeechEngine = WhisperCpp()
