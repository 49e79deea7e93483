"""What a running daemon reports about itself."""

from dataclasses import dataclass

# Topics of alerts that more than one part of Jarvis looks for.
WORKER_LOST = "whisper"  # nothing is being transcribed
LOGIN = "login"  # the agent is logged out


@dataclass(frozen=True, slots=True)
class InputStatus:
    name: str
    state: str  # a microphone's state, or `loading`, `reading` or `ended`
    signal: bool = False  # a microphone has given something other than exact zeros since it was opened
