"""Telling a person's name from other words."""

import re
from collections.abc import Iterable
from itertools import product

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.model.todo_rules import PeopleRules

_BETWEEN_NAMES = re.compile(r" *[、,，・/／&＆+] *| and |(?<=[^ぁ-ゖ])と(?=[^ぁ-ゖ])|(?<=さん)と")
_JAPANESE_NAME = re.compile(
    rf"[{KANJI}ヶノ]{{1,4}}(?: ?[{KANJI}]{{1,3}})?|[ァ-ヺー]{{2,8}}|[ぁ-ゖ]{{2,4}}|話者 ?\w{{1,2}}"
)
_LATIN_WORD = re.compile(r"[A-ZÀ-Þ](?:[A-Z]?[a-zß-ɏ'’.-][A-Za-zß-ɏ'’.-]*)?|\d{1,2}")
_HAS_A_PARTICLE = re.compile(r"[^ぁ-ゖ][をにがはへで]")
_MOST_WORDS = 3
_LONGEST_NAME = 20


class People:
    def __init__(self, rules: PeopleRules, speakers: Iterable[str] = ()) -> None:
        self._rules = rules
        names = [part for name in speakers for part in (name, *name.split())]
        self._speakers = {self.bare(name) for name in names} - {""}

    def bare(self, name: str) -> str:
        """Normalised, and the same for 佐藤 and 佐藤さん."""
        text = normalise(name).strip("@ ")
        return text.removesuffix(phrases(self._rules.honorifics).ending(text)).strip()

    def includes(self, owner: str, wanted: Iterable[str]) -> bool:
        """Whether `owner` is everyone, or names one of these people. Ken is Ken Sato, and Ken Ito is not."""
        names = [self.bare(name) for name in names_in(owner)]
        if any(name in phrases(self._rules.everyone).forms for name in names):
            return True
        pairs = product(names, map(self.bare, wanted))
        return any(one == other or one in other.split() or other in one.split() for one, other in pairs)

    def surely(self, words: str) -> bool:
        """Whether these are names for certain: speakers, or marked as people."""
        return all(map(self._is_sure, names_in(words) or [""]))

    def maybe(self, words: str) -> bool:
        """Whether these have the shape of names."""
        return all(self._is_sure(name) or self._has_the_shape(name) for name in names_in(words) or [""])

    def _is_sure(self, name: str) -> bool:
        own, text = self._rules, normalise(name)
        if self.bare(name) in self._speakers or text in phrases(own.everyone).forms:
            return True
        is_short = len(name) <= _LONGEST_NAME and len(name.split()) <= _MOST_WORDS
        is_marked = name.startswith("@") or phrases(own.honorifics).ending(text) not in ("", text)
        return is_short and is_marked and not _HAS_A_PARTICLE.search(name) and not self._is_ruled_out(text)

    def _has_the_shape(self, name: str) -> bool:
        text, words = normalise(name), name.split()
        if not 0 < len(words) <= _MOST_WORDS or len(name) > _LONGEST_NAME * 2 or self._is_ruled_out(text):
            return False
        if phrases(self._rules.groups).ending(text):
            return not _HAS_A_PARTICLE.search(name)
        is_latin = all(map(_LATIN_WORD.fullmatch, words)) and not name[0].isdigit()
        return is_latin or bool(_JAPANESE_NAME.fullmatch(name))

    def _is_ruled_out(self, text: str) -> bool:
        not_names = phrases(self._rules.not_names)
        return bool(not_names.ending(text) or (text.isascii() and not_names.starting(text)))


def names_in(words: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(words) if (name := part.strip())]
