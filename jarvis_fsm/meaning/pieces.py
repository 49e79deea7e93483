"""Cutting a text into the pieces of a SentencePiece unigram vocabulary.

The library's own encoder builds a trie of all 250,000 pieces at each start, which takes most of a second and
60 MB. So the library only normalises here, and the pieces are looked up in a sorted table in the model's file.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceNormalizer, SentencePieceProcessor

UNKNOWN = 0  # SentencePiece's number for characters that no piece has
LONGEST_PIECE = 16  # characters

_UNKNOWN_SCORE = -100.0  # worse than any piece's log-probability


def piece_tables(vocabulary: bytes) -> dict[str, NDArray[Any]]:
    """What `Pieces` reads, from a SentencePiece model. Raises ValueError if it is none."""
    try:
        model = SentencePieceProcessor(model_proto=vocabulary)
        rules = SentencePieceNormalizer(model_proto=vocabulary).serialized_normalizer_spec()
    except RuntimeError as error:
        raise ValueError("not a SentencePiece vocabulary") from error
    numbers = (n for n in range(model.get_piece_size()) if not (model.is_control(n) or model.is_unknown(n)))
    pieces = sorted((model.id_to_piece(number).encode(), number) for number in numbers)
    return {
        "pieces": np.array([piece for piece, _ in pieces]).view(np.uint8).reshape(len(pieces), -1),
        "piece_numbers": np.array([number for _, number in pieces], np.int32),
        "piece_scores": np.array([model.get_score(number) for _, number in pieces], np.float32),
        "normalising": np.frombuffer(rules, np.uint8),
    }


class Pieces:
    def __init__(self, tables: Mapping[str, NDArray[Any]]) -> None:
        self._sorted = tables["pieces"].view(f"S{tables['pieces'].shape[1]}")[:, 0]
        self._numbers, self._scores = tables["piece_numbers"], tables["piece_scores"]
        self._normaliser = SentencePieceNormalizer(
            normalizer_spec=tables["normalising"].tobytes(),
            add_dummy_prefix=True,
            escape_whitespaces=True,
            remove_extra_whitespaces=True,
        )

    def cut(self, text: str) -> list[int]:
        """The numbers of the likeliest pieces that spell the text. A run of unknown characters is one `UNKNOWN`."""
        text = self._normaliser.Normalize(text.encode(errors="replace").decode())
        # For each place in the text: the best score up to there, and where its last piece starts, with its number.
        best = [(0.0, 0, UNKNOWN)] + [(-math.inf, 0, UNKNOWN)] * len(text)
        for start, end, score, number in self._candidates(text):
            if (total := best[start][0] + score) > best[end][0]:
                best[end] = (total, start, number)
        numbers: list[int] = []
        place = len(text)
        while place:
            _, place, number = best[place]
            if number != UNKNOWN or numbers[-1:] != [UNKNOWN]:
                numbers.append(number)
        return numbers[::-1]

    def _candidates(self, text: str) -> list[tuple[int, int, float, int]]:
        """Each piece in the text, as its start, end, score and number, by start. Any character may also be unknown."""
        spans = [
            (start, end)
            for start in range(len(text))
            for end in range(start + 1, min(start + LONGEST_PIECE, len(text)) + 1)
        ]
        spelt = np.array([text[start:end].encode() for start, end in spans], np.bytes_)
        rows = np.minimum(
            np.searchsorted(self._sorted, spelt.astype(self._sorted.dtype)), len(self._sorted) - 1
        )
        found = [
            (*spans[place], float(self._scores[rows[place]]), int(self._numbers[rows[place]]))
            for place in np.flatnonzero(self._sorted[rows] == spelt)
        ]
        return sorted(found + [(start, start + 1, _UNKNOWN_SCORE, UNKNOWN) for start in range(len(text))])
