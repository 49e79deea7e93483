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
        self._language = "en"

    def restart(self, language: str) -> None:
        """Forget the tokens fed so far. Call it after each ordinary pass, which overwrites them with its own."""
        self._fed, self._language = [], language

    def detect_language(self, choices: Sequence[str]) -> None:
        logits = self._logits([self._library.whisper_token_sot(self._context)])
        self._language = max(choices, key=lambda language: logits[self._language_token(language)])

    def score(self, before: str, word: str) -> float:
        """How likely it is that `word` was said next after `before`, as the mean log-probability of its tokens."""
        tokens, total = self._prompt() + self._tokenize(before), 0.0
        for token in (own := self._tokenize(word)):
            logits = self._logits(tokens).astype(np.float64)
            total += logits[token] - logits.max() - np.log(np.exp(logits - logits.max()).sum())
            tokens.append(token)
        return float(total / max(len(own), 1))

    def complete(self, before: str, word: str, most_tokens: int) -> str:
        """What was said after `before` and `word`, if those are taken as given."""
        tokens, written = self._prompt() + self._tokenize(before) + self._tokenize(word), b""
        for _ in range(most_tokens):
            token = int(self._logits(tokens)[: self._end + 1].argmax())
            if token == self._end:
                break
            tokens.append(token)
            written += self._library.whisper_token_to_str(self._context, token)
        return written.decode(errors="ignore")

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
