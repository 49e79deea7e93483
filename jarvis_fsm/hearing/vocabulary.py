"""Finding the misheard spellings of the user's own words, as whole words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jarvis_fsm.hearing.numerals import KANJI
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.vocabulary_rules import Term

_CLUSTER = re.compile(r"\s+|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*")
_LATIN = "[a-z0-9_ß-öø-ɏ]"
# Hiragana has no edges to go by, so there only a syllable is kept whole. An address is one word.
_INSIDE_A_WORD = re.compile(
    rf"(?<={_LATIN})[.@]?{_LATIN}|(?<={_LATIN}[.@]){_LATIN}|(?<=[ァ-ヺー])[ァ-ヺー]|(?<=[{KANJI}々])[{KANJI}々]"
    r"|(?<=[ぁ-ゖ])[ゃゅょー]"
)


@dataclass(frozen=True, slots=True)
class Mend:
    """`text[start:end]` is to become `write`."""

    start: int
    end: int
    write: str


@dataclass(slots=True)
class _Node:
    next: dict[str, "_Node"] = field(default_factory=dict)
    ends_a_word: bool = False
    write: str = ""  # empty for a word that is right as it stands


def folded(spelling: str) -> str:
    """The form in which spellings are compared."""
    return _fold(spelling.strip())[0]


def with_mends(text: str, mends: Sequence[Mend]) -> str:
    """`mends` are in order, and do not overlap."""
    pieces, reached = [], 0
    for mend in mends:
        pieces += [text[reached : mend.start], mend.write]
        reached = mend.end
    return "".join(pieces) + text[reached:]


class Vocabulary:
    """The spellings are kept in a trie, so a search takes no longer as words are added."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._root = _Node()
        for term in terms:
            self._add(term.write)  # so that "Acme Cloud" is never mended to "Acme Cloud Cloud"
            for spelling in term.heard:
                node = self._add(spelling)
                node.write = node.write or " ".join(term.write.split())

    def mend(self, text: str) -> str:
        return with_mends(text, self.mends(text))

    def mends(self, text: str) -> list[Mend]:
        """From left to right, the longest spelling first. A line that would grow too long to store gets none."""
        found = [mend for mend in self._find(text) if mend.write not in ("", text[mend.start : mend.end])]
        growth = sum(len(mend.write) - (mend.end - mend.start) for mend in found)
        return found if len(text) + growth <= LONGEST_LINE else []

    def known(self, text: str) -> list[tuple[int, int]]:
        """Where `text` has a listed spelling, right or wrong."""
        return [(mend.start, mend.end) for mend in self._find(text)]

    def _add(self, spelling: str) -> _Node:
        node = self._root
        for character in folded(spelling):
            node = node.next.setdefault(character, _Node())
        node.ends_a_word = True
        return node

    def _find(self, original: str) -> Iterator[Mend]:
        if not self._root.next:
            return
        text, edges = _fold(original)
        reached = 0
        for start in edges:
            if start < reached or _INSIDE_A_WORD.match(text, start):
                continue
            node, longest = self._root, None
            for end in range(start + 1, len(text) + 1):
                if (following := node.next.get(text[end - 1])) is None:
                    break
                node = following
                if node.ends_a_word and end in edges and not _INSIDE_A_WORD.match(text, end):
                    reached, longest = end, Mend(edges[start], edges[end], node.write)
            if longest:
                yield longest


def _fold(original: str) -> tuple[str, dict[int, int]]:
    """The text without width or case, and for each edge between its characters, the same edge in the original."""
    pieces, edges, length = [], {}, 0
    for cluster in _CLUSTER.finditer(original):
        edges[length] = cluster.start()
        pieces.append(" " if cluster[0].isspace() else unicodedata.normalize("NFKC", cluster[0]).casefold())
        length += len(pieces[-1])
    return "".join(pieces), edges | {length: len(original)}
