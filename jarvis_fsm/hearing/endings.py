"""The endings by which a remark about Jarvis can be told from a request to it."""

from collections.abc import Sequence

from jarvis_fsm.hearing.normal import GAPS, clauses, normalise
from jarvis_fsm.hearing.shape import Shapes
from jarvis_fsm.model.rules import EndingRules, HearingRules


def learnable_endings(rules: EndingRules) -> set[str]:
    return {*_normal(rules.tags), *_normal(rules.statements)}


class Endings:
    def __init__(self, words: HearingRules, rules: EndingRules) -> None:
        self._shapes = Shapes(words)
        self._tags, self._statements = _normal(rules.tags), _normal(rules.statements)
        self._after_tags = ["", *_normal(rules.after_tags)]

    def of(self, said: str) -> list[str]:
        """The listed endings that these words have, longest first. Words that ask for anything have none."""
        text = normalise(said)
        *earlier, last = clauses(text) or [""]
        stems = [last.removesuffix(particle) for particle in self._after_tags if last.endswith(particle)]
        found = [tag for tag in self._tags if any(_ends_in(stem, tag) for stem in stems)]
        if "?" not in text and not self._shapes.ending(last).asks:
            found += [ending for ending in self._statements if _ends_in(last, ending)]
        if not found or (last.isascii() and not earlier):
            return []
        asks = "?" in text.rstrip(GAPS) or any(self._shapes.of(clause).asks for clause in earlier)
        return [] if asks or self._shapes.asking_word(last) else sorted(found, key=len, reverse=True)


def _normal(words: Sequence[str]) -> list[str]:
    return [normal for word in words if (normal := normalise(word).strip(GAPS))]


def _ends_in(clause: str, ending: str) -> bool:
    """An English tag is a clause of its own, unlike the end of "is that right"."""
    return clause == ending if ending.isascii() else clause.endswith(ending)
