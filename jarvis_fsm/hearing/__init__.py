"""Text to verdict: is this line a call, a mention, a retraction or a command? No I/O.

`Judge` is imported on first use. Code that `jarvis state` imports writes `hearing.Judge`, to keep it so.
"""

from typing import TYPE_CHECKING

__all__ = ["Judge"]

if TYPE_CHECKING:
    from jarvis_fsm.hearing.judge import Judge
else:

    def __getattr__(name: str) -> object:
        if name != "Judge":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from jarvis_fsm.hearing.judge import Judge

        return Judge
