"""A CTranslate2 model, loaded in the worker process."""

import json
import math
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from ctranslate2.models import Whisper

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech.engines.ctranslate2.tokenizer import Tokenizer
from jarvis_fsm.speech.features import log_mel, mel_filters, window_size
from jarvis_fsm.speech.talk_language import TalkLanguage

# small takes a window of any length, but large-v3-turbo repeats itself in a short one. So other sizes round up further.
_SMALL_WIDTH, _SMALL_WINDOW_STEP, _WINDOW_STEP = 768, 32, 256
_LEAST_WINDOW = 32
_BEAM = 4
_LEAST_CHANCE = 1e-30
_TEXT_POSITIONS = 448


class CTranslate2Recognizer:
    def __init__(self, path: Path, threads: int) -> None:
        self._model = Whisper(str(path), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer(json.loads((path / "vocabulary.json").read_bytes()))
        self._filters = mel_filters(self._model.n_mels)
        self._samples: Samples = np.zeros(SAMPLE_RATE, np.float32)
        self._encoded = self._encode(_LEAST_WINDOW)
        self._window_step = _SMALL_WINDOW_STEP if self._encoded.shape[-1] == _SMALL_WIDTH else _WINDOW_STEP
        self._language, self._most_tokens = "en", 0
        self._talk = TalkLanguage()

    def languages(self) -> list[str]:
        special = self._tokenizer.special
        return [code for code, token in special.items() if special["en"] <= token < special["translate"]]

    def try_decoder(self) -> bool:
        return self.score("", " test") < 0

    def transcribe(self, samples: Samples, language: str, choices: list[str], smallest_window: int) -> str:
        seconds = len(samples) / SAMPLE_RATE
        self._samples, self._most_tokens = samples, round(16 + 12 * seconds)
        self._encoded = self._encode(self._window_for(smallest_window))
        if language == "auto" and self._model.is_multilingual:
            return self._talk.transcribe(seconds, self._language_likelihoods(choices), self._write)
        return self._write(language)

    def reconsider(self, smallest_window: int) -> str:
        if (window := self._window_for(smallest_window)) > self._encoded.shape[1]:
            self._encoded = self._encode(window)
        return self._generate([], _BEAM).strip()

    def score(self, before: str, word: str) -> float:
        given, own = self._tokenizer.encode(before), self._tokenizer.encode(word)
        (aligned,) = self._model.align(self._encoded, self._task(), [given + own], _LEAST_WINDOW)
        return float(np.log(np.maximum(aligned.text_token_probs[len(given) :], _LEAST_CHANCE)).mean())

    def complete(self, before: str, word: str) -> str:
        return self._generate(self._tokenizer.encode(before) + self._tokenizer.encode(word))

    def _write(self, language: str) -> str:
        self._language = language
        return self._generate([]).strip()

    def _generate(self, given: list[int], beam: int = 1) -> str:
        (result,) = self._model.generate(
            self._encoded,
            [[*self._task(), self._tokenizer.special["notimestamps"], *given]],
            beam_size=beam,
            max_length=min(_TEXT_POSITIONS, 2 * (len(given) + self._most_tokens)),  # it writes half of this
        )
        return self._tokenizer.decode(result.sequences_ids[0][len(given) :])

    def _window_for(self, smallest: int) -> int:
        return window_size(len(self._samples) / SAMPLE_RATE, smallest, self._window_step)

    def _encode(self, window: int) -> StorageView:
        features = log_mel(self._samples, self._filters, window)[None]
        return self._model.encode(StorageView.from_array(features))

    def _language_likelihoods(self, choices: list[str]) -> dict[str, float]:
        (ranked,) = self._model.detect_language(self._encoded)
        chances = {token.strip("<|>"): chance for token, chance in ranked}
        return {code: math.log(max(chances[code], _LEAST_CHANCE)) for code in choices or self.languages()}

    def _task(self) -> list[int]:
        task = (self._language, "transcribe") if self._model.is_multilingual else ()
        return [self._tokenizer.special[name] for name in ("startoftranscript", *task)]
