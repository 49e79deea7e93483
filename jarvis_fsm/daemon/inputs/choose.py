"""From `--input` to an input."""

from pathlib import Path

from jarvis_fsm.daemon.inputs.base import Input
from jarvis_fsm.daemon.inputs.text import (
    FollowedFolder,
    FollowedTranscript,
    NoInput,
    StandardInput,
    WholeTranscripts,
    transcripts_in,
)
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import Origin
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.transcripts.files import is_audio


def choose_input(name: str, settings: Settings, home: Home, *, exit_at_end: bool) -> Input:
    """Make the input that `--input` names. The audio libraries are imported only for an input that needs them."""
    if name == "none":
        return NoInput()
    if name == "-":
        return StandardInput(Origin.RECORDING if exit_at_end else Origin.LIVE_TEXT)
    if name == "mic":
        from jarvis_fsm.daemon.inputs.microphone import MicrophoneInput

        return MicrophoneInput(settings)
    path = Path(name)
    if not exit_at_end and path.resolve().is_relative_to((home.data / "transcripts").resolve()):
        raise JarvisError(
            Text(
                "Jarvis would hear each line again as it wrote it there. Use `jarvis replay` on its own transcripts.",
                "Jarvis 自身が書き込む場所なので、同じ発話を繰り返し聞いてしまいます。`jarvis replay` を使ってください。",
            ),
            ErrorCode.BAD_INPUT,
        )
    if path.is_dir():
        return WholeTranscripts(transcripts_in(path), settings) if exit_at_end else FollowedFolder(path)
    if is_audio(path):
        from jarvis_fsm.daemon.inputs.recording import AudioFile

        return AudioFile(path, settings)
    return WholeTranscripts([path], settings) if exit_at_end else FollowedTranscript(path)
