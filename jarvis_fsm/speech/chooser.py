"""Carrying out `speech.model: auto`: timing, downloading, falling back, and saying so. Every method blocks."""

import time
from collections.abc import Callable
from dataclasses import replace

from loguru import logger

from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Settings, SpeechConfig
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech import FULL_WINDOW, choice, machine, stopwatch
from jarvis_fsm.speech.choice import AUTO, BEST, BEST_COST, LIGHT, USUAL, Choice, Timing
from jarvis_fsm.speech.engines import engines
from jarvis_fsm.speech.models import Model, listening_choice, timings_for
from jarvis_fsm.system.language import local

_STAND_INS = (USUAL, LIGHT, BEST, "tiny")  # for a model that cannot be had, in order


class Chooser:
    """Turns settings that say `auto` into settings that name a model on disk. Those that name one pass unchanged.

    It says each thing once, and leaves what has failed alone for `speech.retry_seconds`.
    `is_quiet` is given by a caller that listens meanwhile. Nothing is timed while it is false, and downloads keep out of the way.
    """

    def __init__(self, is_quiet: Callable[[], bool] | None = None) -> None:
        self._is_quiet = is_quiet
        self._said: set[Text] = set()
        self._not_fetched: dict[str, tuple[float, JarvisError]] = {}  # by model: until when, and why
        self._not_timed: dict[str, float] = {}  # by model: until when

    def for_listening(self, settings: Settings, *, at_once: bool = False) -> SpeechConfig:
        """The best model that keeps up. `at_once` waits for a download only if no model at all is on disk."""
        config = settings.config.speech
        if config.model != AUTO:
            return config
        is_listening = self._is_quiet is not None and not at_once
        if not (at_once and _on_disk(config)):
            self._fetch(Choice(USUAL, _TIMED_FIRST), config, in_background=is_listening)
        self._time_if_due(USUAL, settings)
        if not at_once:
            self._fetch(listening_choice(config), config, in_background=is_listening)
        if listening_choice(config, by_estimate=True).model == BEST:
            self._time_if_due(BEST, settings)
        return self._settle(listening_choice(config), Model(config).name, config)

    def for_import(self, config: SpeechConfig) -> SpeechConfig:
        """The most accurate model that fits in memory."""
        if config.model != AUTO:
            return config
        wanted = choice.for_import(machine.this_machine(Model(config).engine_name))
        self._fetch(wanted, config, in_background=False)
        if _model(wanted.model, config).needs_download and wanted.model == BEST:
            self._fetch(Choice(USUAL, _INSTEAD), config, in_background=False)
        chosen = self._settle(wanted, wanted.model, config)
        if chosen.model != BEST:
            return chosen
        # The best model loses much of its lead in a short window. On a slow machine, a long pass is no hang.
        patience = config.timeout_seconds * BEST_COST
        return replace(
            chosen, smallest_window=FULL_WINDOW, quick_window=FULL_WINDOW, timeout_seconds=patience
        )

    def _settle(self, wanted: Choice, ready: str, config: SpeechConfig) -> SpeechConfig:
        """Take `ready` or else another model on disk, and say how that stands to what was wanted."""
        on_disk = _on_disk(config)
        if not on_disk:
            raise (self._not_fetched.get(USUAL) or self._not_fetched[wanted.model])[1]
        taken = next((found for found in on_disk if found.model == ready), on_disk[0])
        Model(taken).check_if_present()
        name = taken.model if taken.engine == config.engine else f"{taken.model} ({taken.engine})"
        if name == wanted.model:
            self._say("INFO", wanted.text)
        elif failure := self._not_fetched.get(wanted.model):
            self._say("WARNING", failure[1].text + Text(f" Going on with {name}.", f"{name} で続けます。"))
        else:
            meanwhile = Text(
                f"Speech model: {name}, until {wanted.model} is ready.",
                f"音声モデル: {wanted.model} の準備ができるまで {name} を使います。",
            )
            self._say("INFO", meanwhile)
        return taken

    def _fetch(self, wanted: Choice, config: SpeechConfig, *, in_background: bool) -> None:
        model, failure = _model(wanted.model, config), self._not_fetched.get(wanted.model)
        if not model.needs_download or (failure and time.monotonic() < failure[0]):
            return
        from jarvis_fsm.speech import download  # slow to import

        try:
            download.check_reachable(model)
            self._say("INFO", wanted.text)
            if in_background:
                download.download_in_child(replace(config, model=wanted.model))
            else:
                download.download(model)
        except JarvisError as error:
            self._not_fetched[wanted.model] = time.monotonic() + config.retry_seconds, error
        else:
            self._not_fetched.pop(wanted.model, None)

    def _time_if_due(self, name: str, settings: Settings) -> None:
        """Only a timing that began and ended on an idle machine is kept."""
        config = replace(settings.config.speech, model=name)
        timings = timings_for(config)
        if (
            Model(config).needs_download
            or time.monotonic() < self._not_timed.get(name, 0)
            or not choice.is_due(name, timings.read(), config, time.time())
            or not self._is_fair_moment(config)
        ):
            return
        try:
            lap = stopwatch.time_model(config, Judge(settings.rules))
            if self._is_fair_moment(config):
                timings.add(name, Timing(round(lap.seconds, 3), time.time()))
                return
        except JarvisError as error:
            if name == USUAL:  # it is about to be used, and would fail in the same way
                raise
            self._say("WARNING", error.text)
        except OSError as error:
            logger.debug("Cannot keep the timing in {}: {}", timings.path, error)
        self._not_timed[name] = time.monotonic() + config.retry_seconds

    def _is_fair_moment(self, config: SpeechConfig) -> bool:
        return (self._is_quiet is None or self._is_quiet()) and stopwatch.is_fair_moment(config)

    def _say(self, level: str, text: Text) -> None:
        if text not in self._said:
            self._said.add(text)
            logger.log(level, "{}", local(text))


def _model(name: str, config: SpeechConfig) -> Model:
    return Model(replace(config, model=name))


def _on_disk(config: SpeechConfig) -> list[SpeechConfig]:
    """Settings for each model at hand. One that another engine converted will do, unless the settings name an engine."""
    others = [name for name, engine in engines().items() if config.engine == AUTO and engine.takes(USUAL)]
    stand_ins = (
        replace(config, model=model, engine=engine)
        for model in _STAND_INS
        for engine in (config.engine, *others)
    )
    return [stand_in for stand_in in stand_ins if not Model(stand_in).needs_download]


_TIMED_FIRST = Text(
    "Jarvis starts with it, and times it to see whether a larger one would keep up.",
    "まずこのモデルで、より大きいモデルが間に合うかを計測します。",
)
_INSTEAD = Text(f"{BEST} cannot be fetched.", f"{BEST} を取得できません。")

CHOOSER = Chooser()  # shared by the files of one command
