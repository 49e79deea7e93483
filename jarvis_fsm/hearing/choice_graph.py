"""Phrases with choices, such as `(今の|さっきの)(話|)`, as a graph of characters.

Spelling every reading out would take time and memory that multiply with each choice. The graph grows only with the text.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from jarvis_fsm.hearing.normal import normalise

# The nodes that each next character leads to. A phrase may end at a node that has the key `_END`.
_Node = dict[str, list["_Node"]]
# A phrase is a run of parts, each either plain text or a choice between phrases.
_Phrase = list["str | list[_Phrase]"]

_END, _SPACE = "", " "
_MARK = re.compile(r"([()|])")


class ChoiceGraph:
    """It holds the normal form of each reading, after `respell` has been applied to it."""

    def __init__(self, phrases: Iterable[str], respell: Callable[[str], str] = lambda text: text) -> None:
        self._respell = respell
        first = _merged(self._leading_to({_END: []}, _parsed(phrase)) for phrase in phrases)
        self._first = _merged([_without(first, _SPACE), *first.get(_SPACE, ())])
        self.first_characters = self._first.keys() - {_END}

    def ends(self, text: str, start: int) -> Iterator[int]:
        """Where each reading that begins at `start` ends."""
        nodes = [self._first]
        for at in range(start, len(text)):
            nodes = [*{id(after): after for node in nodes for after in node.get(text[at], ())}.values()]
            if not nodes:
                return
            if any(_END in node for node in nodes):
                yield at + 1

    def _leading_to(self, node: _Node, phrase: _Phrase) -> _Node:
        """The node from which `phrase` leads to `node`."""
        for part in reversed(phrase):
            if isinstance(part, list):
                node = _merged([self._leading_to(node, option) for option in part])
                continue
            # The part before may end in katakana, after which a long-vowel mark counts.
            for character in reversed(self._respell(normalise(f"ア{part}"))[1:]):
                node = _after_space(node) if character == _SPACE else {character: [node]}
        return node


def _after_space(node: _Node) -> _Node:
    """A part that is left out leaves no second space, and none at the end."""
    ending: _Node = {_END: []} if _END in node else {}
    return ending | {_SPACE: [_without(node, _END, _SPACE), *node.get(_SPACE, ())]}


def _without(node: _Node, *keys: str) -> _Node:
    return {key: after for key, after in node.items() if key not in keys}


def _merged(nodes: Iterable[_Node]) -> _Node:
    merged: dict[str, dict[int, _Node]] = {}
    for node in nodes:
        for key, following in node.items():
            merged.setdefault(key, {}).update((id(after), after) for after in following)
    return {key: list(following.values()) for key, following in merged.items()}


def _parsed(text: str) -> _Phrase:
    whole: _Phrase = []
    open_choices = [[whole]]
    for piece in filter(None, _MARK.split(text)):
        is_inside = len(open_choices) > 1
        if piece == "(":
            choice: list[_Phrase] = [[]]
            open_choices[-1][-1].append(choice)
            open_choices.append(choice)
        elif piece == "|" and is_inside:
            open_choices[-1].append([])
        elif piece == ")" and is_inside:
            open_choices.pop()
        else:
            open_choices[-1][-1].append(piece)
    return whole
