"""Which model `speech.model: auto` stands for. The measurements come in as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.text import Text

AUTO = "auto"
LIGHT, USUAL, BEST = "base", "small", "large-v3-turbo"

# How many times as long as small the best model takes. A graphics processor gains most on its large encoder.
BEST_COST, _BEST_COST_ON_GPU = 7, 3
# The memory that running each takes, or converting it. The most accurate comes first.
_MEMORY_BYTES = {BEST: 2_000_000_000, USUAL: 600_000_000}
_DAY_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Timing:
    seconds: float  # for one short call
    at: float  # Unix time


Timings = Mapping[str, Sequence[Timing]]  # by model, oldest first


@dataclass(frozen=True, slots=True)
class Machine:
    free_bytes: int
    has_gpu: bool  # one that the engine uses

    def has_room_for(self, model: str) -> bool:
        return self.free_bytes >= _MEMORY_BYTES[model]


@dataclass(frozen=True, slots=True)
class Choice:
    model: str
    reason: Text

    @property
    def text(self) -> Text:
        return Text(f"Speech model: {self.model}. ", f"音声モデル: {self.model}。") + self.reason


def for_listening(timings: Timings, machine: Machine, config: SpeechConfig) -> Choice:
    """The best model that keeps up. Until the best has been timed itself, its time is estimated from small's."""
    usual, best = quickest(timings, USUAL), quickest(timings, BEST)
    if best is not None and best <= config.turbo_within_seconds:
        return Choice(BEST, _takes(BEST, best))
    if usual is None:
        return Choice(
            USUAL, Text("This machine has not been timed yet.", "このマシンはまだ計測していません。")
        )
    if usual > config.base_beyond_seconds and len(timings[USUAL]) > 1:
        return Choice(LIGHT, _takes(USUAL, usual))
    if best is not None:
        return Choice(USUAL, _takes(BEST, best))
    estimate = usual * (_BEST_COST_ON_GPU if machine.has_gpu else BEST_COST)
    reason = Text(
        f"{BEST} would take about {estimate:.1f} s a call here.",
        f"このマシンでは {BEST} は1回に約 {estimate:.1f} 秒かかる見込みです。",
    )
    if estimate > config.turbo_within_seconds:
        return Choice(USUAL, reason)
    return Choice(BEST, reason) if machine.has_room_for(BEST) else Choice(USUAL, _NO_ROOM)


def for_import(machine: Machine) -> Choice:
    """The most accurate model that fits in memory, however slow it is."""
    model = next(filter(machine.has_room_for, _MEMORY_BYTES), LIGHT)
    return Choice(model, _MOST_ACCURATE if model == BEST else _NO_ROOM)


def is_due(model: str, timings: Timings, config: SpeechConfig, now: float) -> bool:
    """Whether to time a model. A result that counts against it gets a second opinion soon, and any result ages."""
    if not (earlier := timings.get(model)):
        return True
    limit = config.turbo_within_seconds if model == BEST else config.base_beyond_seconds
    in_doubt = len(earlier) == 1 and earlier[0].seconds > limit
    lasts = config.retry_seconds if in_doubt else config.time_again_days * _DAY_SECONDS
    return abs(now - earlier[-1].at) >= lasts


def quickest(timings: Timings, model: str) -> float | None:
    """Other work can only slow a timing down, so the quickest is the truest."""
    return min((timing.seconds for timing in timings.get(model, ())), default=None)


def _takes(model: str, seconds: float) -> Text:
    return Text(
        f"{model} takes {seconds:.1f} s a call here.",
        f"このマシンでは {model} は1回に {seconds:.1f} 秒かかります。",
    )


_MOST_ACCURATE = Text(
    "An import takes the most accurate one that fits in memory. For a quicker one, set speech.model to small.",
    "取り込みには、メモリに収まる最も正確なモデルを使います。速さを優先するなら speech.model を small にしてください。",
)
_NO_ROOM = Text(
    "Too little memory is free for a larger one.", "これより大きいモデルには空きメモリが足りません。"
)
