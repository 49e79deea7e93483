"""The transcript formats. Each module here is one, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module

from jarvis_fsm.system.encoding import head_in_utf8
from jarvis_fsm.transcripts.format import Fit, LineFormat, WholeFormat


@cache
def formats() -> tuple[LineFormat | WholeFormat, ...]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return tuple(import_module(f"{__name__}.{name}").FORMAT for name in names)


def whole_format_of(name: str, head: bytes, encoding: str | None = None) -> WholeFormat | None:
    """The file's format if it must be read whole, or None if it is read a line at a time."""
    text = head_in_utf8(head, encoding)

    def fit(one: LineFormat | WholeFormat) -> Fit:
        is_perhaps_binary = (
            isinstance(one, WholeFormat) and text != head
        )  # a few packed bytes can pass for UTF-16
        return max(one.fit(name, text), one.fit(name, head) if is_perhaps_binary else Fit.NO)

    best = max(formats(), key=fit)
    return best if isinstance(best, WholeFormat) else None


def line_format_of(name: str, head: bytes) -> LineFormat:
    """The best fit among the formats that are read a line at a time. `head` is in UTF-8."""
    return max((one for one in formats() if isinstance(one, LineFormat)), key=lambda one: one.fit(name, head))
