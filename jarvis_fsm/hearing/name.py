"""Finding the name in a line, however Whisper spelt it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from jarvis_fsm.hearing.normal import GAPS, is_hiragana, is_katakana, is_latin, letters, normalise
from jarvis_fsm.hearing.sound import UNIT, Ear, drawn_out, shorten, unit_sound
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules

_LONG_VOWEL = re.compile(r"([aiueo])\1")
_FOREIGN_WORD = re.compile(r"[ァ-ヺー]+|[a-z]+")
# Katakana that is no word by itself, so it ends the one before it: アレクサンダー, フライデーズ.
_WORD_ENDING = re.compile(r"ン[ァ-ヺー]|ッ[ァ-ヺ]|ズ(?![ァ-ヺー])")
_FIRST_CONSONANTS = re.compile(r"^[^aiueo]+")
_SHORTEST_RHYME = 5  # phonemes; with fewer, Karen would answer to Darren
_GUESSED_CHARACTERS = 200
_SPARE_UNITS = 3  # how much longer than its listed spelling a misheard name can be


@dataclass(frozen=True, slots=True)
class Sighting:
    start: int
    end: int
    spelling: str
    similarity: float
    listed: bool
    ordinary: bool  # written as ordinary words, like じゃあビス, so the sentence may not mean the name
    far_fetched: bool = False  # its first sound is another, as in ザービス, so only a plain call counts


class NameFinder:
    """A word is the name when it has a name's consonants, group for group, ends alike, and sounds close enough overall."""

    def __init__(self, rules: HearingRules, ear: Ear, learned: Sequence[str] = ()) -> None:
        """`learned` spellings count only as written, so that one mishearing does not draw in its own neighbours."""
        self._ear = ear
        self._threshold = rules.wake.similarity
        self._never = {letters(normalise(word)) for word in rules.wake.never.words}
        self._others = self._never | {letters(normalise(word)) for word in rules.wake.other_people.words}
        self._longer_words = Words(rules.wake.never)
        wake = rules.wake
        self._set_apart = Words(
            wake.lead_ins,
            wake.fillers,
            wake.greetings,
            wake.names,
            rules.ng.people.not_names,
            rules.retract.cancel,
            either_kana=True,
        )
        names = [name for word in rules.wake.names.words if letters(name := normalise(word).strip())]
        self._listed = {letters(name) for name in names}
        self._learned = set(learned)
        self._names = {shorten(drawn_out(name)) for name in names}
        self._longest = (
            max((len(UNIT.findall(name)) for name in (*names, *learned)), default=0) + _SPARE_UNITS
        )
        self._sounds: dict[str, set[tuple[str, float]]] = defaultdict(set)
        for name in names:
            for sound, penalty in _ways_to_hear(drawn_out(name), rules.sounds.in_long_vowels):
                self._sounds[ear.consonants(sound)].add((sound, penalty))
        for sound in (shorten(drawn_out(spelling)) for spelling in learned):
            self._sounds[ear.consonants(sound)].add((sound, 100))
        self._prefixes = {key[:length] for key in self._sounds for length in range(len(key) + 1)}
        self._onsets = {ear.consonants(sound[:1]) for sounds in self._sounds.values() for sound, _ in sounds}
        self._rhymes = {
            first + rhyme[:-1] + ear.groups(rhyme[-1]): sound
            for sound in map(drawn_out, names)
            if (rhyme := _clipped(_FIRST_CONSONANTS.sub("", sound))) != _clipped(sound)
            if len(rhyme) >= _SHORTEST_RHYME
            for first in rules.sounds.first_sounds
        }

    def find(self, text: str) -> list[Sighting]:
        return self._alike(text) or list(self._rhyming(text))

    def suspects(self, text: str, threshold: float) -> list[tuple[int, int]]:
        """The spans that sound most like a name, best first, none beginning inside a better one."""
        units = UNIT.findall(text)
        sounds, offsets = [unit_sound(unit) for unit in units], [0, *accumulate(map(len, units))]
        scored = [
            (-self._ear.similarity(shorten("".join(sounds[first:last])), name), offsets[first], offsets[last])
            for first in range(len(units))
            if sounds[first]
            for last in range(first + 1, min(len(units), first + self._longest) + 1)
            for name in self._names
        ]
        spans: list[tuple[int, int]] = []
        for similarity, start, end in sorted(scored):
            if -similarity >= threshold and not any(other <= start < stop for other, stop in spans):
                spans.append((start, end))
        return spans

    def guess(self, text: str, threshold: float) -> str:
        """The katakana or Latin word most like a name, in a line that a person says was a call."""
        scored = [
            (
                self._ear.similarity(shorten(drawn_out(part)), name),
                word if len(units) < self._longest else part,
            )
            for word in _FOREIGN_WORD.findall(text[:_GUESSED_CHARACTERS])
            for units in [UNIT.findall(word)]
            for first in range(len(units))
            for last in range(first + 1, min(len(units), first + self._longest) + 1)
            for part in ["".join(units[first:last])]
            for name in self._names
        ]
        similarity, spelling = max(scored, default=(0.0, ""))
        return letters(spelling) if similarity >= threshold and letters(spelling) not in self._never else ""

    def _rhyming(self, text: str) -> Iterator[Sighting]:
        """Whole words that are a name in all but their first sound."""
        for word in _FOREIGN_WORD.finditer(text):
            sound = _clipped(drawn_out(word[0]))
            name = self._rhymes.get(sound[:-1] + self._ear.groups(sound[-1:]))
            if name and letters(word[0]) not in self._others:
                similarity = self._ear.similarity(shorten(sound), shorten(name))
                yield Sighting(*word.span(), word[0], similarity, False, ordinary=False, far_fetched=True)

    def _alike(self, text: str) -> list[Sighting]:
        units = UNIT.findall(text)
        sounds = [unit_sound(unit) for unit in units]
        offsets = [0, *accumulate(map(len, units))]
        found: list[Sighting] = []
        for first, sound in enumerate(sounds):
            if not sound or self._ear.consonants(sound[0]) not in self._onsets:
                continue
            overlaps = bool(found) and offsets[first] < found[-1].end
            if overlaps and not found[-1].ordinary:
                continue
            candidates = self._starting(text, sounds[first : first + self._longest], offsets, first)
            best = max(candidates, key=lambda sighting: (sighting.listed, sighting.similarity), default=None)
            if best and not overlaps:
                found.append(best)
            elif best and best.listed:
                found[-1] = best  # of ねえフライデー, えフライデー sounds like the name too
        return found

    def _starting(self, text: str, sounds: list[str], offsets: list[int], first: int) -> Iterator[Sighting]:
        heard = ""
        for last, sound in enumerate(sounds, first):
            if text[offsets[last]] in "。?":
                return
            if not sound:
                continue
            heard = shorten(heard + sound)
            consonants = self._ear.consonants(heard)
            if consonants not in self._prefixes:
                return
            scores = [
                self._ear.similarity(heard, name) - cost
                for name, cost in self._sounds.get(consonants, ())
                if self._ear.groups(heard[-1:]) == self._ear.groups(name[-1:])
            ]
            if scores and (sighting := self._sighting(text, offsets[first], offsets[last + 1], max(scores))):
                yield sighting

    def _sighting(self, text: str, start: int, end: int, similarity: float) -> Sighting | None:
        spelling = text[start:end]
        plain = letters(spelling)
        if self._is_inside_a_word(text, start, end):
            return None
        if plain in self._listed and "、" not in spelling:
            return Sighting(start, end, spelling, 100, listed=True, ordinary=False)
        if plain in self._learned:
            return Sighting(start, end, spelling, 100, listed=False, ordinary=False)
        if similarity < self._threshold or plain in self._others:
            return None
        spelt_out = all(is_latin(c) or c in GAPS + "." for c in spelling) and len(plain) < len(spelling) * 0.7
        ordinary = not spelt_out and any(is_hiragana(c) or c in GAPS for c in spelling)
        if ordinary and is_katakana(text[end - 1]) and is_katakana(text[end : end + 1]):
            return None  # じゃあビスケット
        return Sighting(start, end, spelling, similarity, listed=False, ordinary=ordinary)

    def _is_inside_a_word(self, text: str, start: int, end: int) -> bool:
        is_listed = any(
            at + len(word) >= end and len(word) > end - start
            for at in range(max(0, start - self._longest), start + 1)
            for word in self._longer_words.all_at(text, at)
        )
        runs_on = is_katakana(text[end - 1]) and _WORD_ENDING.match(text, end)
        return is_listed or bool(runs_on) or self._ends_a_katakana_word(text, start)

    def _ends_a_katakana_word(self, text: str, start: int) -> bool:
        """True of ブラックフライデー and マネージャー、ビス, and not of ヘイチャービス."""
        earliest = start
        while earliest and start - earliest < 2 * self._longest and is_katakana(text[earliest - 1]):
            earliest -= 1
        before = text[earliest:start]
        is_stammer = text.startswith(before.rstrip("ッ"), start)  # ジャジャービス
        return is_katakana(text[start]) and not (is_stammer or self._set_apart.cover(before))


def _clipped(sound: str) -> str:
    """Without the vowel that Japanese adds after a last consonant."""
    return sound.removesuffix("u")


def _ways_to_hear(sound: str, intruders: tuple[str, ...]) -> Iterator[tuple[str, float]]:
    """A name's sound, and the same with a consonant heard inside a long vowel, at the cost of one edit."""
    plain = shorten(sound)
    yield plain, 0
    for vowel in _LONG_VOWEL.finditer(sound):
        for consonant in intruders:
            middle = vowel.start() + 1
            yield shorten(sound[:middle] + consonant + sound[middle:]), 50 / max(len(plain), 1)
