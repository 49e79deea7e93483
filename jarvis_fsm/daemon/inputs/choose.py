"""From `--input` to an input."""

from pathlib import Path

from jarvis_fsm.audio.transcript_file import is_audio
from jarvis_fsm.daemon.inputs.base import Input
from jarvis_fsm.daemon.inputs.text import FollowedTranscript, NoInput, StandardInput, WholeTranscript
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Origin


def choose_input(name: str, settings: Settings, *, exit_at_end: bool) -> Input:
    """The audio libraries are imported only for an input that needs them."""
    if name == "none":
        return NoInput()
    if name == "-":
        return StandardInput(Origin.RECORDING if exit_at_end else Origin.LIVE_TEXT)
    if name == "mic":
        from jarvis_fsm.daemon.inputs.microphone import MicrophoneInput

        return MicrophoneInput(settings)
    path = Path(name)
    if is_audio(path):
        from jarvis_fsm.daemon.inputs.recording import AudioFile

        return AudioFile(path, settings)
    return WholeTranscript(path) if exit_at_end else FollowedTranscript(path)
