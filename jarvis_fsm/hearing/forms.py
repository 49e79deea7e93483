"""Phrases with slots, such as `{month}月{day}日`, and the numbers that fill them in normalised text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import any_of, spelt_out
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.model.values import WordList

DATE_SLASH = "\u2044"  # stands for the / of 12/17, which the normal form would turn into a space

_DIGITS = "0-9〇一二三四五六七八九十"
_SLOT = re.compile(r"\{(\w+)\}")
_INSIDE_A_WORD = re.compile(
    rf"(?<=[a-z0-9])[a-z0-9]|(?<=[{_DIGITS}百千.{DATE_SLASH}])[{_DIGITS}{DATE_SLASH}]"
)


@dataclass(frozen=True)
class Slot:
    words: Mapping[str, int] = field(default_factory=dict)  # what may fill it, and the number that each means
    digits: str = ""  # how many digits or kanji numerals may fill it, as a regular expression's quantifier
    any_word: bool = False  # any word may fill it, and means no number

    @cached_property
    def _values(self) -> dict[str, int]:
        return {normalise(word): value for word, value in self.words.items()}

    @cached_property
    def pattern(self) -> str:
        if self.any_word:
            return rf"[{KANJI}ァ-ヺー]{{1,12}}|\b[a-z]+\b"
        return any_of(self._values) + (f"|[{_DIGITS}]{self.digits}" if self.digits else "")

    def value(self, filling: str) -> int:
        if filling in self._values:
            return self._values[filling]
        return _number(filling) if self.digits else 0


@dataclass(frozen=True, slots=True)
class Found:
    start: int
    end: int
    numbers: Mapping[str, int]  # by the name of the slot


class Forms:
    """Looks for forms that have these slots. A form with any other slot matches nothing."""

    def __init__(self, slots: Mapping[str, Slot]) -> None:
        self._slots = slots

    def find(self, forms: WordList, text: str) -> Iterator[Found]:
        """From left to right, leaving out any that overlaps an earlier or a longer one."""
        reached = 0
        for found in sorted(self._all(forms, text), key=lambda found: (found.start, -found.end)):
            if found.start >= reached:
                yield found
            reached = max(reached, found.end)

    def opens(self, forms: WordList, text: str) -> bool:
        return any(found.start == 0 for found in self._all(forms, text))

    def closes(self, forms: WordList, text: str) -> bool:
        return any(found.end == len(text) for found in self._all(forms, text))

    def _all(self, forms: WordList, text: str) -> Iterator[Found]:
        for words, names in _parsed(forms):
            # Compiling a pattern is slow, so most forms are ruled out by their fixed words.
            if not all(word in text for word in words) or not all(name in self._slots for name in names):
                continue
            slots = [self._slots[name] for name in names]
            parts = [re.escape(words[0])]
            for slot, word in zip(slots, words[1:], strict=True):
                parts += [f"({slot.pattern})", re.escape(word)]
            for match in re.finditer(" ?".join(filter(None, parts)), text):
                if not any(_INSIDE_A_WORD.match(text, edge) for edge in match.span()):
                    values = (slot.value(said) for slot, said in zip(slots, match.groups(), strict=True))
                    yield Found(*match.span(), dict(zip(names, values, strict=True)))


@lru_cache(maxsize=64)
def _parsed(forms: WordList) -> list[tuple[list[str], list[str]]]:
    """Each form as its fixed words, and the names of the slots between them."""
    split = (_SLOT.split(form.replace("/", DATE_SLASH)) for form in spelt_out(forms) if form.strip())
    return [([normalise(word).strip() for word in pieces[::2]], pieces[1::2]) for pieces in split]


def _number(written: str) -> int:
    """17, 十七 and 一七 are all 17."""
    tens, ten, ones = written.rpartition("十")
    if ten:
        return 10 * (_number(tens) or 1) + _number(ones)
    return int("".join(str(int(unicodedata.numeric(digit))) for digit in written) or 0)
