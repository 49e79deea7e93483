"""A whisper.cpp model, loaded in the worker process."""

import os

import numpy as np
from pywhispercpp.model import Model

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech import NO_GPU
from jarvis_fsm.speech.engines.whisper_cpp.decoder import Decoder
from jarvis_fsm.speech.features import window_size
from jarvis_fsm.speech.talk_language import TalkLanguage

# Flash attention pads the window to a multiple of this with no mask, so any other size attends to an earlier utterance.
_WINDOW_STEP = 256
_SEARCH_EFFORT = 2.5
_SHORTEST_SAMPLES = SAMPLE_RATE * 11 // 10  # whisper.cpp skips anything under a second


def window_for(seconds: float, smallest: int) -> int:
    return window_size(seconds, smallest, _WINDOW_STEP)


class WhisperCppRecognizer:
    def __init__(self, path: str, threads: int) -> None:
        # The name is never given as a prompt: Whisper would then write it on noise.
        self._model = Model(
            path,
            context_params={"use_gpu": NO_GPU not in os.environ},
            n_threads=threads,
            print_progress=False,
            no_timestamps=True,
            single_segment=True,
            temperature_inc=0.0,
        )
        self._context, self._threads = vars(self._model)["_ctx"], threads
        self._decoder: Decoder | None = None
        self._samples: Samples = np.zeros(_SHORTEST_SAMPLES, np.float32)
        self._most_tokens = self._window = 0
        self._language = "en"
        self._talk = TalkLanguage()

    def languages(self) -> list[str] | None:
        # A missing context is the binding's only sign that the model did not load.
        return None if self._context is None else list(Model.available_languages())

    def try_decoder(self) -> bool:
        decoder = Decoder(self._context, self._threads)
        self._ordinary_pass(_WINDOW_STEP, "en", most_tokens=1)
        decoder.restart("en")
        self._decoder = decoder if -100 < decoder.score("", " test") < 0 else None
        return self._decoder is not None

    def transcribe(self, samples: Samples, language: str, choices: list[str], smallest_window: int) -> str:
        seconds = len(samples) / SAMPLE_RATE
        self._most_tokens = round(16 + 12 * seconds)
        self._samples = np.pad(samples, (0, max(0, _SHORTEST_SAMPLES - len(samples))))
        window = window_for(seconds, smallest_window)
        if not self._decoder:
            return self._ordinary_pass(window, language, self._most_tokens)
        self._encode(window)
        if language != "auto":
            return self._write(language)
        # whisper.cpp would encode twice to detect a language. The decoder can tell from the one encoding.
        self._decoder.restart("en")
        likelihoods = self._decoder.language_likelihoods(choices or Model.available_languages())
        return self._talk.transcribe(seconds, likelihoods, self._write)

    def reconsider(self, smallest_window: int) -> str:
        assert self._decoder
        if (window := window_for(len(self._samples) / SAMPLE_RATE, smallest_window)) > self._window:
            self._encode(window)
            self._decoder.restart(self._language)
        return self._decoder.complete("", "", self._most_tokens, _SEARCH_EFFORT).strip()

    def score(self, before: str, word: str) -> float:
        assert self._decoder
        return self._decoder.score(before, word)

    def complete(self, before: str, word: str) -> str:
        assert self._decoder
        return self._decoder.complete(before, word, self._most_tokens)

    def _encode(self, window: int) -> None:
        assert self._decoder
        if window == self._window:
            self._decoder.encode(self._samples)
        else:  # only an ordinary pass can set the window
            self._ordinary_pass(window, "en", most_tokens=1)

    def _write(self, language: str) -> str:
        assert self._decoder
        self._language = language
        self._decoder.restart(language)
        return self.complete("", "").strip()

    def _ordinary_pass(self, window: int, language: str, most_tokens: int) -> str:
        segments = self._model.transcribe(
            self._samples, audio_ctx=window, max_tokens=most_tokens, language=language
        )
        self._window = window
        return " ".join(segment.text for segment in segments).replace("\ufffd", "").strip()
