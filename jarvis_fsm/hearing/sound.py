"""Spelling to sound, coarse enough that ジャービス, じゃあビス and "Jervice" come out the same.

A sound is a string with one letter for each phoneme, as a Japanese ear would hear it: `l` is `r`,
`v` is `b`, vowel length is ignored, and `u`, which Japanese adds after bare consonants, is dropped.
`C` and `S` stand for ch and sh. A kanji with no reading stays as it is and matches only itself.
"""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from jarvis_fsm.hearing.normal import GAPS, hiragana, normalise
from jarvis_fsm.model.rules import SoundRules

VOWELS = "aiueo"

# One spelt-out word (j.a.r.v.i.s), one Latin word, one mora, or any other character.
UNIT = re.compile(
    r"(?:[a-z][. ]){2,}[a-z](?![a-z])|[a-z]+|[ぁ-ゖァ-ヺ][ぁぃぅぇぉゃゅょァィゥェォャュョ]?ー?|.", re.DOTALL
)

_IRREGULAR_MORAE = {
    "si": "Si",
    "zi": "ji",
    "ti": "Ci",
    "di": "ji",
    "du": "zu",
    "hu": "fu",
    "vu": "bu",
    "wo": "o",
}
_LATIN = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"[. ]", ""),
        (r"t?ch", "C"),
        (r"sh", "S"),
        (r"ph", "f"),
        (r"th", "s"),
        (r"c(?=[eiy])", "s"),
        (r"g(?=e)", "j"),
        (r"ck|c|q", "k"),
        (r"x", "ks"),
        (r"^([^aeiouy]*)a([^aeiouyr])e(s?)$", r"\1ei\2\3"),  # James
        (r"^([^aeiouy]*)i([^aeiouyr])e(s?)$", r"\1ai\2\3"),  # Mike
        (r"^([^aeiouy]+)y$", r"\1ai"),  # sky
        (r"([aeiouy].*[^aeiouy])e$", r"\1"),
        (r"[aeiu]r(?![aeiouy])", "aa"),
        (r"or(?![aeiouy])", "oo"),
        (r"[ae]y(?![aeiou])", "ee"),
        (r"ee(?=.)|ea|y(?![aeiou])", "i"),
        (r"l", "r"),
        (r"v", "b"),
    ]
]
_REPEATS = re.compile(r"(.)\1+")


@lru_cache(maxsize=8192)
def unit_sound(unit: str) -> str:
    """The sound of one match of `UNIT`, with a long vowel written twice."""
    if unit in GAPS or unit == "ー":
        return ""
    if unit[0].isascii():
        for pattern, sound in _LATIN:
            unit = pattern.sub(sound, unit)
        return unit
    kana = hiragana(unit)
    if not "ぁ" <= kana[0] <= "ゖ":
        return unit
    sound = _mora(kana[0])
    if small := kana[1:].rstrip("ー"):
        onset, glide = sound[:-1], _mora(small)
        sound = (onset or "w") + (glide[-1] if onset in ("j", "C", "S") else glide)
    return sound + sound[-1:] if kana.endswith("ー") else sound


def _mora(kana: str) -> str:
    if kana == "っ":
        return ""
    romaji = unicodedata.name(kana).rpartition(" ")[2].lower()
    return _IRREGULAR_MORAE.get(romaji, romaji)


def drawn_out(text: str) -> str:
    """The sound of `text` with its long vowels still written twice."""
    return "".join(map(unit_sound, UNIT.findall(text)))


def shorten(sound: str) -> str:
    return _REPEATS.sub(r"\1", sound.replace("u", "").replace("ei", "e"))


class Ear:
    """Compares sounds, by the groups and readings in the rules."""

    def __init__(self, rules: SoundRules) -> None:
        groups = [[{"ch": "C", "sh": "S"}.get(sound, sound) for sound in group] for group in rules.alike]
        self._groups = {ord(sound): group[0] for group in groups for sound in group}
        self._consonants = self._groups | dict.fromkeys(map(ord, VOWELS))
        self._readings = {
            normalise(spelling): normalise(entry.reading)
            for entry in rules.readings
            for spelling in entry.spellings
        }
        spellings = sorted(filter(None, self._readings), key=len, reverse=True)
        self._spelling = re.compile("|".join(map(re.escape, spellings)) or "(?!)")

    def read(self, text: str) -> str:
        """Normalised text in hiragana, as far as the readings go."""
        return hiragana(self._spelling.sub(lambda match: self._readings[match[0]], text)).replace("ー", "")

    def sound(self, text: str) -> str:
        return shorten(drawn_out(self.read(text)))

    def groups(self, sound: str) -> str:
        return sound.translate(self._groups)

    def consonants(self, sound: str) -> str:
        """The groups of the consonants in `sound`."""
        return sound.translate(self._consonants)

    def similarity(self, heard: str, wanted: str) -> float:
        """In percent. A swap within a group costs one edit, and any other change two."""
        edits = Levenshtein.distance(heard, wanted)
        edits += Levenshtein.distance(self.groups(heard), self.groups(wanted))
        return 100 - 50 * edits / max(len(wanted), 1)
