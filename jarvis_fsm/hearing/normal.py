"""The one normal form in which talk and rules are compared.

It is NFKC in lower case, with drawn-out vowels dropped and punctuation reduced to `、。?「」` and
the space. Katakana stays apart from hiragana, because ハワイ does not begin with the particle は.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

PAUSES = "、。?"
GAPS = PAUSES + " 「」"

_PUNCTUATION = str.maketrans(
    {
        **dict.fromkeys(",;:—–―", "、"),
        **dict.fromkeys("!\n", "。"),
        **dict.fromkeys("・/-_\t\r*()[]【】<>", " "),
        **dict.fromkeys("『“«", "「"),
        **dict.fromkeys("』”»", "」"),
        **dict.fromkeys("〜~", "ー"),
        **dict.fromkeys("’‘", "'"),
    }
)
_FULL_STOP = re.compile(r"(?<![a-z0-9])\.|\.(?![a-z0-9])")
_OPENING_QUOTE = re.compile(r"\"(?=[^\"]*\")([^\"]*)\"|(?<![a-z0-9])'([^']{2,200})'(?![a-z0-9])")
_SILENT = re.compile(
    r"(?<![ァ-ー])ー+|(?<=ー)ー+|(?<= ) +|[\u200b-\u200f\u2060\ufeff]"
    r"|(?<=[あかさたなはまやらわがざだばぱゃ])ぁ+|(?<=[えけせてねへめれげぜでべぺ])ぇ+|(?<=[おこそとのほもよろごぞどぼぽょ])ぉ+"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})[A-Z]")  # JarvisNotion
_CLUSTER = re.compile(r".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)
_CLAUSE_BREAK = re.compile(r"[、。?「」]+|(?<![a-z0-9']) +| +(?![a-z0-9])")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}
_NO_GAPS = dict.fromkeys(map(ord, GAPS + "ー"))


@dataclass(frozen=True, slots=True)
class Normalised:
    original: str
    text: str
    offsets: Sequence[int]  # where each character of `text`, and its end, came from

    def quote(self, start: int, end: int) -> str:
        """The speaker's own spelling of `text[start:end]`."""
        return self.original[self.offsets[start] : self.offsets[end]]


def normalised(original: str) -> Normalised:
    text = original.lower()
    offsets: Sequence[int] = range(len(text) + 1)
    if (
        len(text) != len(original)
        or not unicodedata.is_normalized("NFKC", text)
        or _RUN_TOGETHER.search(original)
    ):
        pieces = [
            (unicodedata.normalize("NFKC", m[0]).lower(), m.start()) for m in _CLUSTER.finditer(original)
        ]
        pieces = sorted(
            [(" ", m.start()) for m in _RUN_TOGETHER.finditer(original)] + pieces, key=lambda piece: piece[1]
        )
        text = "".join(piece for piece, _ in pieces)
        offsets = [at for piece, at in pieces for _ in piece] + [len(original)]
    text = _FULL_STOP.sub("。", text.translate(_PUNCTUATION))
    text = _OPENING_QUOTE.sub(lambda match: f"「{match[0][1:-1]}」", text)
    if silent := {at for match in _SILENT.finditer(text) for at in range(*match.span())}:
        offsets = [offset for at, offset in enumerate(offsets) if at not in silent]
        text = _SILENT.sub("", text)
    return Normalised(original, text, offsets)


def normalise(text: str) -> str:
    return normalised(text).text


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def letters(text: str) -> str:
    """Normalised text without its gaps, long-vowel marks or choice of kana, for telling whether two lines are the same."""
    return hiragana(text).translate(_NO_GAPS)


def clauses(text: str) -> list[str]:
    """Split at punctuation, and at any space that is not between English words."""
    return [clause for piece in _CLAUSE_BREAK.split(text) if (clause := piece.strip())]


def is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()


def is_hiragana(character: str) -> bool:
    return "ぁ" <= character <= "ゖ"


def is_katakana(character: str) -> bool:
    return "ァ" <= character <= "ヺ" or character == "ー"
