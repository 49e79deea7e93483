"""Word lists in which `(a|b)` stands for either, and `(a|)` for a part that may be left out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from jarvis_fsm.hearing.choice_graph import ChoiceGraph
from jarvis_fsm.hearing.normal import hiragana, katakana, normalise
from jarvis_fsm.hearing.words import SHORTEST_IN_EITHER_KANA, Words, is_whole
from jarvis_fsm.model.values import WordList

_CHOICE = re.compile(r"\(([^()]*)\)")


class _Phrases(Words):
    """Words that may hold choices. Those that hold none are looked up as any other."""

    def __init__(self, *lists: WordList) -> None:
        self._lists = lists
        plain = [replace(one, words=tuple(word for word in one.words if "(" not in word)) for one in lists]
        super().__init__(*plain)
        written = [word for one in lists for word in one.words if "(" in word]
        self._longest = max((len(word) for one in lists for word in one.words), default=0)
        # Each with the length of its shortest match.
        self._graphs = [
            (ChoiceGraph(written), 1),
            (ChoiceGraph(written, katakana), SHORTEST_IN_EITHER_KANA),
            (ChoiceGraph(written, lambda text: normalise(hiragana(text))), SHORTEST_IN_EITHER_KANA),
        ]
        self._first_characters.update(*(graph.first_characters for graph, _ in self._graphs))

    @cached_property
    def forms(self) -> list[str]:
        """Every reading, which is only for a list with few choices."""
        return Words(*map(expanded, self._lists)).forms

    def all_at(self, text: str, start: int) -> Iterator[str]:
        if text[start : start + 1] not in self._first_characters:
            return
        chosen = (
            text[start:end]
            for graph, shortest in self._graphs
            for end in graph.ends(text, start)
            if end - start >= shortest and is_whole(text, start, end)
        )
        yield from sorted({*chosen, *super().all_at(text, start)}, key=len, reverse=True)

    def all_before(self, text: str, end: int) -> Iterator[str]:
        for start in range(max(0, end - self._longest), end):
            if text[start:end] in self.all_at(text, start):
                yield text[start:end]


@lru_cache(maxsize=256)
def phrases(*lists: WordList) -> Words:
    return _Phrases(*lists)


def expanded(words: WordList) -> WordList:
    return replace(words, words=tuple(spelt_out(words)))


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
