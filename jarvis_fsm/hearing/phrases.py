"""The word lists of `requests.yaml`, where `(a|b)` stands for either, and `(a|)` for a part that may be left out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.values import WordList

_CHOICE = re.compile(r"\(([^()]*)\)")


@lru_cache(maxsize=128)
def phrases(*lists: WordList) -> Words:
    return Words(*(replace(words, words=tuple(spelt_out(words))) for words in lists))


def spelt_out(words: WordList) -> Iterator[str]:
    """Every phrase that the list stands for."""
    for word in words.words:
        yield from dict.fromkeys(choices(word))


def choices(phrase: str) -> Iterator[str]:
    """Every way to read one phrase. The innermost choice is made first, so choices may be nested."""
    if not (choice := _CHOICE.search(phrase)):
        yield phrase
        return
    for option in choice[1].split("|"):
        yield from choices(phrase[: choice.start()] + option + phrase[choice.end() :])


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any of these words, longest first."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True)) or "(?!)"


def says(text: str, *lists: WordList) -> bool:
    return any(phrases(words).within(text) for words in lists)


def without(text: str, *lists: WordList) -> str:
    """`text` with spaces in place of these words."""
    for start, end in [span for words in lists for span in phrases(words).spans(text)]:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
