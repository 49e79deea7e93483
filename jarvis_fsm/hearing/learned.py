"""Applying learned rules, and finding the word that a set of lines has in common."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jarvis_fsm.hearing.normal import GAPS, is_hiragana, is_katakana, is_latin, letters, normalise
from jarvis_fsm.model.lesson import SHIELD, LessonKind
from jarvis_fsm.model.rules import LearnedRule
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Naming, Verdict

_FIRST_RUN = re.compile(r"[a-z0-9']+|[ァ-ヺー]+|[ぁ-ゖ]+|[^\x00-\x7fぁ-ー、。「」]+")
_LONGEST_PHRASE = 12


def normal_pattern(kind: LessonKind, pattern: str) -> str:
    text = normalise(pattern).strip(GAPS)
    return letters(text) if kind in (LessonKind.IGNORE_NAME, LessonKind.ADD_NAME) else text


def covers(kind: LessonKind, pattern: str, naming: Naming, endings: Sequence[str] = ()) -> bool:
    """Whether a rule with this normalised pattern concerns this occurrence of the name, in a sentence with these endings."""
    if kind is LessonKind.IGNORE_NAME:
        return not naming.listed and naming.spelling == pattern
    if kind is LessonKind.ADD_NAME:
        return naming.spelling == pattern
    if kind is LessonKind.IGNORE_ENDING:
        return pattern in endings
    return begins_with_word(naming.follows, pattern)


def begins_with_word(text: str, word: str) -> bool:
    """カレー does not begin カレーパン, nor 株 株式. Two kanji do begin a compound, and hiragana has no edges to go by."""
    if not word or not text.startswith(word):
        return False
    last, following = word[-1], text[len(word) : len(word) + 1]
    if not following or following in GAPS or is_hiragana(last):
        return True
    if is_latin(last) or is_katakana(last):
        return not (is_latin(following) if is_latin(last) else is_katakana(following))
    return len(word) > 1 or is_hiragana(following) or is_katakana(following) or following.isascii()


def shared_word(text: str, others: Sequence[str], count: int, particles: Sequence[str]) -> str:
    """The first word of `text`, if at least `count` of `others` begin with it too."""
    run = _FIRST_RUN.match(text)
    if run is None:
        return ""
    # One kanji is often a verb's stem, which its next kana tells from a noun.
    reach = run.end() + (run.end() == 1 and is_hiragana(text[1:2]) and text[1:2] not in particles)
    word = _longest_shared(text[:reach], text, others, count)
    if is_hiragana(word[:1]) and len(word) > 3 and word[-1] in particles:
        return word[:-1]
    return word


def shared_phrase(text: str, others: Sequence[str], count: int) -> str:
    """As much of the start of `text` as at least `count` of `others` share, which makes the narrowest exception."""
    return _longest_shared(text[:_LONGEST_PHRASE], text, others, count)


def _longest_shared(start: str, text: str, others: Sequence[str], count: int) -> str:
    related = [other for other in others if other.startswith(start[:1])]
    for length in range(len(start), 0, -1):
        word = start[:length]
        if word[-1] in GAPS or (length == 1 and is_hiragana(word)) or not begins_with_word(text, word):
            continue
        if sum(begins_with_word(other, word) for other in related) >= count:
            return word
    return ""


class Learned:
    def __init__(self, rules: Sequence[LearnedRule]) -> None:
        self._rules = [(rule, normal_pattern(rule.kind, rule.pattern)) for rule in rules]

    def has(self, kind: LessonKind) -> bool:
        return any(rule.kind is kind for rule, _ in self._rules)

    def find(self, kind: LessonKind, naming: Naming, endings: Sequence[str] = ()) -> Verdict | None:
        """An `ignore` verdict that names the first such rule to cover `naming`."""
        for rule, pattern in self._rules:
            if rule.kind is kind and covers(kind, pattern, naming, endings):
                ref = replace(rule.ref, id=f"{SHIELD}{kind}:{rule.pattern}")
                reason = Text("Learned: ", "学習済み: ") + kind.describe(rule.pattern)
                return Verdict(Kind.IGNORE, ref, reason, naming=replace(naming, lesson=f"{kind}:{pattern}"))
        return None
