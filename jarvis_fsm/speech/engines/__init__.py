"""The speech engines. Each module or package here is one, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module

from jarvis_fsm.speech.engine import SpeechEngine


@cache
def engines() -> dict[str, SpeechEngine]:
    """Every engine, by the name of its module."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}").ENGINE for name in names}


def choose_engine(model: str) -> str:
    """The name of the fastest engine that takes this `speech.model`."""
    speeds = {name: engine.speed for name, engine in engines().items() if engine.takes(model)}
    return max(speeds, key=speeds.__getitem__)
