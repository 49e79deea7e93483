"""The transcript formats. Each module here is one, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module

from jarvis_fsm.transcripts.format import LineFormat, WholeFormat


@cache
def formats() -> tuple[LineFormat | WholeFormat, ...]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return tuple(import_module(f"{__name__}.{name}").FORMAT for name in names)


def whole_format_of(name: str, head: bytes) -> WholeFormat | None:
    """The file's format if it must be read whole, or None if it is read a line at a time."""
    best = max(formats(), key=lambda one: one.fit(name, head))
    return best if isinstance(best, WholeFormat) else None


def line_format_of(name: str, head: bytes) -> LineFormat:
    """The best fit among the formats that are read a line at a time."""
    return max((one for one in formats() if isinstance(one, LineFormat)), key=lambda one: one.fit(name, head))
