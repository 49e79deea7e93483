"""The file in the cache that keeps how long models took, for each machine, engine and number of threads."""

import json
from pathlib import Path

from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.speech import machine
from jarvis_fsm.speech.choice import Timing, Timings
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.model_cache import cache_folder

_KEPT = 2  # for each model


class TimingsFile:
    """The timings that hold for these settings here. A file that is missing or damaged holds none."""

    def __init__(self, config: SpeechConfig, engine: str) -> None:
        self.path: Path = cache_folder().parent / "timings.json"
        self._key = (
            f"{machine.description()}; {engine}, threads {config.threads}, "
            f"quantization {config.quantization}, window {config.smallest_window}"
        )

    def read(self) -> Timings:
        return self._whole().get(self._key, {})

    def add(self, model: str, timing: Timing, *, afresh: bool = False) -> None:
        """`afresh` forgets the model's earlier timings. Raises OSError."""
        whole = self._whole()
        own = whole.setdefault(self._key, {})
        own[model] = [*(() if afresh else own.get(model, ())), timing][-_KEPT:]
        write_atomically(self.path, json.dumps(to_plain(whole), indent=1))

    def _whole(self) -> dict[str, dict[str, list[Timing]]]:
        try:
            return read_as(dict[str, dict[str, list[Timing]]], json.loads(self.path.read_bytes()))
        except (OSError, ValueError):
            return {}
