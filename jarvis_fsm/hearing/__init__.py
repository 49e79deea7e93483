"""Text to verdict: is this line a call, a mention, a retraction or a command? No I/O."""

from jarvis_fsm.hearing.judge import Judge

__all__ = ["Judge"]
