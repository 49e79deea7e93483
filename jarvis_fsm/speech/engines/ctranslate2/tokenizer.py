"""Whisper's tokens, from the vocabulary in a model's folder."""

import re
from collections.abc import Iterable
from itertools import pairwise

from jarvis_fsm.speech.checkpoint import END_OF_TEXT, token_bytes

# No token spans two of these: a run of letters, of digits or of marks, each with the space before it.
_WORD = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")


class Tokenizer:
    def __init__(self, vocabulary: list[str]) -> None:
        end = vocabulary.index(END_OF_TEXT)
        self._pieces = [token_bytes(token) for token in vocabulary[:end]]
        self._ids = {piece: index for index, piece in enumerate(self._pieces)}
        self.special = {token.strip("<|>"): index for index, token in enumerate(vocabulary[end:], end)}

    def encode(self, text: str) -> list[int]:
        return [self._ids[piece] for word in _WORD.findall(text) for piece in self._merged(word.encode())]

    def decode(self, tokens: Iterable[int]) -> str:
        pieces = (self._pieces[token] for token in tokens if token < len(self._pieces))
        return b"".join(pieces).decode(errors="ignore")

    def _merged(self, word: bytes) -> list[bytes]:
        """Byte-pair encoding: of the neighbours that make a token, the pair with the lowest id is joined first."""
        pieces = [bytes([byte]) for byte in word]
        while joins := [
            (self._ids[left + right], index)
            for index, (left, right) in enumerate(pairwise(pieces))
            if left + right in self._ids
        ]:
            token, index = min(joins)
            pieces[index : index + 2] = [self._pieces[token]]
        return pieces
