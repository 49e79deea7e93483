"""Driving Whisper's decoder token by token, on the audio that it has just encoded.

pywhispercpp wraps `whisper_decode` and `whisper_get_logits` as if they took and gave scalars, so this calls the
library that it bundles through ctypes, with a pointer read out of the binding's object. That depends on the
binding's version, which is pinned, and a wrong pointer segfaults, so the supervisor tries it in a worker that it can lose.
"""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import _pywhispercpp as binding
import numpy as np
from numpy.typing import NDArray

from jarvis_fsm.audio.samples import Samples
from jarvis_fsm.speech.engines.whisper_cpp.search import Tokens, likeliest_text

_CHOICES = 3
_OBJECT_HEADER_BYTES = object.__basicsize__
# Where the wheel repair tools put bundled libraries: auditwheel on Linux, delocate on macOS, and a build from source.
_LIBRARIES = ("pywhispercpp.libs/libwhisper*", "pywhispercpp/.dylibs/libwhisper*", "libwhisper*")


def find_library(site: Path) -> Path:
    for pattern in _LIBRARIES:
        if found := sorted(site.glob(pattern)):
            return found[0]
    raise FileNotFoundError(f"no libwhisper in {site}")


class Decoder:
    def __init__(self, context: Any, threads: int) -> None:
        self._library = ctypes.CDLL(str(find_library(Path(binding.__file__).parent)))
        self._library.whisper_get_logits.restype = ctypes.POINTER(ctypes.c_float)
        self._library.whisper_token_to_str.restype = ctypes.c_char_p
        # A pybind11 instance begins with a pointer to its C++ value, whose only member is the context's pointer.
        wrapper = ctypes.c_void_p.from_address(id(context) + _OBJECT_HEADER_BYTES).value or 0
        self._context = ctypes.c_void_p(ctypes.c_void_p.from_address(wrapper).value)
        self._threads = threads
        self._vocabulary: int = self._library.whisper_n_vocab(self._context)
        if self._vocabulary != binding.whisper_n_vocab(context):
            raise ValueError("the pointer is not Whisper's context")
        self._end: int = self._library.whisper_token_eot(self._context)
        self._fed: list[int] = []
        self._choices: dict[Tokens, list[tuple[int, float]]] = {}
        self._language = "en"

    def encode(self, samples: Samples) -> None:
        """Encode other speech, with the window of the last ordinary pass."""
        data = np.ascontiguousarray(samples).ctypes.data_as(ctypes.POINTER(ctypes.c_float))
        library, context = self._library, self._context
        if library.whisper_pcm_to_mel(context, data, len(samples), self._threads) or library.whisper_encode(
            context, 0, self._threads
        ):
            raise ValueError("whisper_encode failed")

    def restart(self, language: str) -> None:
        """Forget the tokens fed so far. Call it after each encoding."""
        self._fed, self._choices, self._language = [], {}, language

    def language_likelihoods(self, choices: Sequence[str]) -> dict[str, float]:
        """The log-probability of each language, but for a constant."""
        logits = self._logits([self._library.whisper_token_sot(self._context)])
        return {language: float(logits[self._language_token(language)]) for language in choices}

    def detect_language(self, choices: Sequence[str]) -> None:
        likelihoods = self.language_likelihoods(choices)
        self._language = max(likelihoods, key=likelihoods.__getitem__)

    def score(self, before: str, word: str) -> float:
        """How likely it is that `word` was said next after `before`, as the mean log-probability of its tokens."""
        tokens, total = self._prompt() + self._tokenize(before), 0.0
        for token in (own := self._tokenize(word)):
            total += _log_softmax(self._logits(tokens))[token]
            tokens.append(token)
        return float(total / max(len(own), 1))

    def complete(self, before: str, word: str, most_tokens: int, effort: float = 1) -> str:
        """What was said after `before` and `word`, if those are taken as given. More `effort` than 1 searches for it."""
        given = (*self._tokenize(before), *self._tokenize(word))
        tokens = likeliest_text(lambda more: self._next(given + more), self._end, most_tokens, effort)
        pieces = (self._library.whisper_token_to_str(self._context, token) for token in tokens)
        return b"".join(pieces).decode(errors="ignore")

    def _next(self, text: Tokens) -> list[tuple[int, float]]:
        """The likeliest tokens after a text. They are kept, so that a search does not repeat the greedy pass."""
        if text not in self._choices:
            logits = self._logits([*self._prompt(), *text])[: self._end + 1].copy()
            if not text:  # Whisper never begins with a blank
                logits[[self._end, *self._tokenize(" ")]] = -np.inf
            likelihoods = _log_softmax(logits)
            top = np.argpartition(likelihoods, -_CHOICES)[-_CHOICES:]
            top = top[np.argsort(-likelihoods[top])]
            self._choices[text] = list(zip(top.tolist(), likelihoods[top].tolist(), strict=True))
        return self._choices[text]

    def _prompt(self) -> list[int]:
        library, context = self._library, self._context
        task = [self._language_token(self._language), library.whisper_token_transcribe(context)]
        multilingual = library.whisper_is_multilingual(context)
        return [
            library.whisper_token_sot(context),
            *(task if multilingual else []),
            library.whisper_token_not(context),
        ]

    def _language_token(self, language: str) -> int:
        return int(
            self._library.whisper_token_lang(self._context, self._library.whisper_lang_id(language.encode()))
        )

    def _tokenize(self, text: str) -> list[int]:
        data = text.encode()
        tokens = (ctypes.c_int * (len(data) + 1))()
        return list(tokens[: self._library.whisper_tokenize(self._context, data, tokens, len(tokens))])

    def _logits(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """The logits of the token after `tokens`. Only what differs from the last call is decoded again."""
        shared = 0
        while shared < min(len(self._fed), len(tokens) - 1) and self._fed[shared] == tokens[shared]:
            shared += 1
        fresh = tokens[shared:]
        if self._library.whisper_decode(
            self._context, (ctypes.c_int * len(fresh))(*fresh), len(fresh), shared, self._threads
        ):
            raise ValueError("whisper_decode failed")
        self._fed = list(tokens)
        rows = np.ctypeslib.as_array(
            self._library.whisper_get_logits(self._context), (len(fresh), self._vocabulary)
        )
        return np.asarray(rows[-1])


def _log_softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = logits - logits.max()
    return np.asarray(shifted - np.log(np.exp(shifted).sum()))
