"""A list of words from the rules, ready to be looked for in normalised text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from jarvis_fsm.hearing.normal import GAPS, hiragana, is_latin, katakana, normalise
from jarvis_fsm.model.values import WordList

T = TypeVar("T")

# A shorter hiragana word written in katakana is more likely the start or end of another word.
SHORTEST_IN_EITHER_KANA = 3


class Words:
    """Longer words are preferred, and an English word matches only whole."""

    def __init__(
        self, *lists: WordList, either_kana: bool = False, spell: Callable[[str], str] = lambda word: word
    ) -> None:
        self.ref = lists[0].ref
        forms = _forms(
            (spell(normalise(word).strip()) for words in lists for word in words.words), either_kana
        )
        self._forms = sorted(forms, key=lambda form: (-len(form), form))
        self._by_first: dict[str, list[str]] = defaultdict(list)
        self._by_last: dict[str, list[str]] = defaultdict(list)
        for form in self._forms:
            self._by_first[form[0]].append(form)
            self._by_last[form[-1]].append(form)
        self._first_characters = set(self._by_first)

    @cached_property
    def forms(self) -> list[str]:
        return self._forms

    def all_at(self, text: str, start: int) -> Iterator[str]:
        for word in self._by_first.get(text[start : start + 1], ()):
            if text.startswith(word, start) and is_whole(text, start, start + len(word)):
                yield word

    def all_before(self, text: str, end: int) -> Iterator[str]:
        for word in self._by_last.get(text[end - 1 : end], ()):
            if text.endswith(word, 0, end) and is_whole(text, end - len(word), end):
                yield word

    def starting(self, text: str, start: int = 0) -> str:
        """The word that begins at `start`, or the empty string."""
        return next(self.all_at(text, start), "")

    def ending(self, text: str) -> str:
        return next(self.all_before(text, len(text)), "")

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        for start, character in enumerate(text):
            if character in self._first_characters and (word := self.starting(text, start)):
                yield start, start + len(word)

    def within(self, text: str) -> str:
        return next((text[start:end] for start, end in self.spans(text)), "")

    def reach(self, text: str, start: int = 0) -> set[int]:
        """Every position that a run of these words and gaps leads to from `start`."""
        reached, frontier = {start}, [start]
        while frontier:
            at = frontier.pop()
            steps = {at + len(word) for word in self.all_at(text, at)}
            if at < len(text) and text[at] in GAPS:
                steps.add(at + 1)
            frontier += steps - reached
            reached |= steps
        return reached

    def reach_back(self, text: str) -> set[int]:
        """Every position from which a run of these words and gaps leads to the end."""
        reached, frontier = {len(text)}, [len(text)]
        while frontier:
            at = frontier.pop()
            steps = {at - len(word) for word in self.all_before(text, at)}
            if at and text[at - 1] in GAPS:
                steps.add(at - 1)
            frontier += steps - reached
            reached |= steps
        return reached

    def cover(self, text: str) -> bool:
        """Whether `text` holds nothing but these words and gaps."""
        return len(text) in self.reach(text)


class WordIndex(Generic[T]):
    """Many word lists, each with an owner, searched at once. A search takes no longer as lists are added."""

    def __init__(self, lists: Iterable[tuple[WordList, T]]) -> None:
        self._owners: dict[str, T] = {}
        for words, owner in lists:
            for form in _forms(normalise(word).strip() for word in words.words):
                self._owners.setdefault(form, owner)
        self._lengths = sorted({len(form) for form in self._owners}, reverse=True)

    def starting(self, text: str) -> tuple[str, T | None]:
        """The longest word that `text` begins with, and the owner of the first list that has it."""
        for length in self._lengths:
            if (word := text[:length]) in self._owners and is_whole(text, 0, len(word)):
                return word, self._owners[word]
        return "", None


def _forms(words: Iterable[str], either_kana: bool = False) -> set[str]:
    """Normalised words, with their spellings in the other kana."""
    forms = set(words) - {""}
    for form in list(forms):
        if either_kana or len(form) >= SHORTEST_IN_EITHER_KANA:
            forms |= {katakana(form), normalise(hiragana(form))}
    return forms


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether neither end of the span lies inside an English word."""
    return not (_inside_word(text, start) or _inside_word(text, end))


def _inside_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and is_latin(text[at - 1]) and is_latin(text[at])
