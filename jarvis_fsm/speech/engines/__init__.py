"""The speech engines. Each module or package here is one, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.engine import SpeechEngine


@cache
def engines() -> dict[str, SpeechEngine]:
    """Every engine, by the name of its module."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}").ENGINE for name in names}


def choose_engine(model: str, wanted: str = "auto") -> str:
    """The name of the engine for this `speech.model` and `speech.engine`. `auto` is the fastest that takes the model."""
    speeds = {name: engine.speed for name, engine in engines().items() if engine.takes(model)}
    if wanted == "auto":
        return max(speeds, key=speeds.__getitem__)
    if wanted not in speeds:
        raise JarvisError(_why_not(wanted, model), ErrorCode.BAD_SETTINGS)
    return wanted


def _why_not(engine: str, model: str) -> Text:
    if engine not in engines():
        known = ", ".join(("auto", *engines()))
        return Text(
            f"Unknown speech.engine “{engine}”. Give one of {known}.",
            f"speech.engine「{engine}」は不明です。{known} から指定してください。",
        )
    if Path(model).is_absolute():
        return Text(
            f"The engine {engine} cannot run the file {model}. Set speech.engine to auto, or speech.model to a size such as small.",
            f"エンジン {engine} はファイル {model} を使えません。speech.engine を auto にするか、speech.model を small などにしてください。",
        )
    return Text(
        f"The engine {engine} is not installed. Install `jarvis-fsm[fast]`, or set speech.engine to auto.",
        f"エンジン {engine} が入っていません。`jarvis-fsm[fast]` を入れるか、speech.engine を auto にしてください。",
    )
