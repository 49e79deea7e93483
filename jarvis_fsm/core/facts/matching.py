"""Which facts a text is about, by its key words."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.numerals import plain_digits
from jarvis_fsm.hearing.phrases import says, without
from jarvis_fsm.hearing.request import Key, keys_by_word, normalise_keeping_numbers
from jarvis_fsm.hearing.terms import KANJI, index_terms, spellings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.rules import Rules

# A letter that names something, as in A社 and "plan B". Elsewhere "a" is a stop word.
_LABEL = re.compile(
    rf"(?<![A-Za-z0-9'-])[A-Za-z](?= ?([{KANJI}ァ-ヺ]|さん))|(?<=[A-Za-z] )[A-HJ-Z](?![A-Za-z0-9])"
)
# So does a number straight after a word, as in 会議室7 and "room 7".
_NUMBERED = re.compile(rf"(?:[{KANJI}ァ-ー]{{2}}|[A-Za-z]{{4}}) ?\d+")
_ONE_KANJI_AFTER_LABEL = re.compile(rf"(?<![a-z0-9])[a-z] ?[{KANJI}](?![{KANJI}])")
_ENGLISH_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|ing|es|ed|(?<!s)s|e|y)\b")
_WITH_A_SUFFIX = 3  # kanji in a word such as 担当者, which its first two stand for
_CACHED_FACTS = 4096

Reading = frozenset[str]  # the terms that a fact must have to hold a word in one of its spellings


@dataclass(frozen=True, slots=True)
class _Word:
    weight: float
    readings: tuple[Reading, ...]
    pieces: tuple["_Word", ...] = ()

    def share_in(self, terms: frozenset[str]) -> float:
        """How much of it a fact holds, from 0 to 1."""
        if any(reading <= terms for reading in self.readings):
            return 1
        return min(1, sum(piece.weight * piece.share_in(terms) for piece in self.pieces))


def to_send_with(request: str, newest_first: Sequence[Fact], rules: Rules) -> Sequence[Fact]:
    """Those that bear on the request. If it asks about something known and none does, it may be using other words."""
    sending = rules.facts.sending
    if matching := bearing_on(request, newest_first, rules):
        return matching
    return newest_first[: sending.most_unmatched] if says(normalise(request), sending.recalling) else []


def bearing_on(text: str, facts: Sequence[Fact], rules: Rules) -> list[Fact]:
    """The best match first, in which a rare word weighs more. Equal ones keep their order."""
    words, sending = _words_of(text, rules), rules.facts.sending
    if not words:
        return []
    shares = [[word.weight * word.share_in(_terms_of(fact.text)) for word in words] for fact in facts]
    rarities = [math.log(1 + len(facts) / (sum(map(bool, held)) or 1)) for held in zip(*shares, strict=True)]
    least = min(1, sum(word.weight for word in words) * sending.least_percent / 100)
    scores = {
        fact: sum(share * rarity for share, rarity in zip(held, rarities, strict=True))
        for fact, held in zip(facts, shares, strict=True)
        if sum(held) >= least
    }
    floor = max(scores.values(), default=0) * sending.of_best_percent / 100
    return sorted((fact for fact in scores if scores[fact] >= floor), key=lambda fact: -scores[fact])


def named_by(subject: str, facts: Sequence[Fact], rules: Rules) -> list[Fact] | None:
    """Those that have every key word of the subject, or None if it has no key word."""
    if not (words := _words_of(subject, rules, to_remove=True)):
        return None
    return [fact for fact in facts if all(word.share_in(_terms_of(fact.text)) == 1 for word in words)]


def _words_of(text: str, rules: Rules, *, to_remove: bool = False) -> list[_Word]:
    plain = _ONE_KANJI_AFTER_LABEL.sub(" ", normalise_keeping_numbers(text))
    plain = without(plain, rules.facts.removing.padding) if to_remove else plain
    labels = [_Word(1, (frozenset({label}),)) for label in _labels(text)]
    return [*labels, *(_word(*keys) for keys in keys_by_word(plain, rules))]


def _word(key: Key, *pieces: Key) -> _Word:
    (text,) = key.words
    forms = [text, text[:-1]] if pieces and len(text) == _WITH_A_SUFFIX else [text]
    readings = tuple(_stems(" ".join(phrases)) for form in forms for phrases in spellings(form))
    return _Word(1 if pieces else key.strength, readings, tuple(map(_word, pieces)))


@lru_cache(maxsize=_CACHED_FACTS)
def _terms_of(text: str) -> frozenset[str]:
    return _stems(index_terms(text)) | frozenset(_labels(text))


def _stems(terms: str) -> frozenset[str]:
    return frozenset(_ENGLISH_ENDING.sub("", terms).split())


def _labels(text: str) -> list[str]:
    """Each has a colon, so that it is like no other term."""
    text = unicodedata.normalize("NFKC", text)
    letters = (f"{label[0]}:{label[1] or ''}" for label in _LABEL.finditer(text))
    numbers = (f":{label.replace(' ', '')}" for label in _NUMBERED.findall(plain_digits(text)))
    return list(dict.fromkeys(label.lower() for label in (*letters, *numbers)))
