"""What a request is after: its key words, and the time that it names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from jarvis_fsm.hearing.normal import is_hiragana, normalise
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.task_rules import Period
from jarvis_fsm.model.values import WordList

_LONGEST_REQUEST = 300
_MOST_KEYS = 12
_WEAK = 0.5
_WORD = re.compile(
    rf"[{KANJI}]+(?:[ぁ-ゖ][{KANJI}]+)*[ぁ-ゖ]?|[ァ-ヺー]{{2,}}|[ぁ-ゖ]{{3,}}|[^\W\u3000-\u9fff_]+"
)
_COMPOUND = re.compile(f"[{KANJI}]{{2,}}")


@dataclass(frozen=True, slots=True)
class Key:
    words: tuple[str, ...]  # any one of them
    strength: float = 1


@dataclass(frozen=True, slots=True)
class ParsedRequest:
    text: str  # normalised, and without the words that gave `when`
    keys: tuple[Key, ...]
    refers_back: bool
    when: Period | timedelta | None
    _stop_words: Words

    def says(self, words: WordList) -> bool:
        return bool(Words(words).within(self.text))

    def has_subject_besides(self, *words: WordList) -> bool:
        """Whether any key word is left once these are taken out."""
        return bool(_key_words(_without(self.text, Words(*words)), self._stop_words))


def parse_request(text: str, rules: Rules) -> ParsedRequest:
    whole, recall = normalise(text[:_LONGEST_REQUEST]), rules.recall
    when, rest = _take_time(whole, rules)
    stop_words = Words(recall.stop_words)
    words = _key_words(_without(rest, Words(rules.tasks.summary.words)), stop_words)
    is_past = isinstance(when, timedelta) or (when is not None and when.back > 0)
    refers_back = is_past or bool(Words(recall.refers_back).within(whole))
    related = [group for group in recall.related if refers_back and Words(group.asks).within(whole)]
    keys = (
        *(key for word in words for key in _keys(word)),
        *(Key(group.finds.words, _WEAK) for group in related),
    )
    return ParsedRequest(rest, tuple(dict.fromkeys(keys))[:_MOST_KEYS], refers_back, when, stop_words)


def _take_time(text: str, rules: Rules) -> tuple[Period | timedelta | None, str]:
    lately = rules.recall.lately
    numbers = {normalise(word): value for word, value in lately.numbers.items()}
    pattern = (
        rf"(?:{_any_of(lately.words.words)}) ?(\d{{1,3}}|{_any_of(numbers)})? ?"
        rf"(?:({_any_of(lately.hours.words)})|{_any_of(lately.minutes.words)})"
    )
    for match in re.finditer(pattern, text):
        if match[1] or (match[2] and match[2].isascii()):  # "the last hour", but not 「この分」
            count = numbers.get(match[1]) or float(match[1] or 1)
            return timedelta(minutes=count * (60 if match[2] else 1)), text.replace(match[0], " ")
    for period in rules.recall.periods:
        if word := Words(period.words).within(text):
            return period, text.replace(word, " ")
    return None, text


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(normalise(word)) for word in sorted(words, key=len, reverse=True)) or "(?!)"


def _without(text: str, words: Words) -> str:
    for start, end in list(words.spans(text)):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _key_words(text: str, stop_words: Words) -> list[str]:
    """A stop word never splits a compound or a katakana word: 前 is one, and 名前 is not."""
    kept, at = "", 0
    while at < len(text):
        word = next(
            (word for word in stop_words.all_at(text, at) if _stands_alone(text, at, at + len(word))), ""
        )
        kept, at = kept + (" " if word else text[at]), at + max(len(word), 1)
    return list(dict.fromkeys([*_WORD.findall(kept), *_kana_words(text, stop_words)]))


def _kana_words(text: str, stop_words: Words) -> Iterator[str]:
    """おにぎり has a particle's sound inside it, so stop words come off the ends of such a run only. A verb's ending is no word."""
    for run in re.finditer("[ぁ-ゖ]{3,}", text):
        start, end = max(stop_words.reach(run[0])), min(stop_words.reach_back(run[0]))
        if end - start >= 3 and (start or not re.match(f"[{KANJI}]", text[run.start() - 1 : run.start()])):
            yield run[0][start:end]


def _stands_alone(text: str, start: int, end: int) -> bool:
    if is_hiragana(text[start]) or text[start].isascii():
        return True
    pairs = (text[max(0, start - 1) : start + 1], text[end - 1 : end + 1])
    return not any(_COMPOUND.fullmatch(pair) or re.fullmatch("[ァ-ヺー]{2}", pair) for pair in pairs)


def _keys(word: str) -> Iterator[Key]:
    """A compound counts by its pieces too, so that 広告予算 finds 広告の予算."""
    stem = word[:-1] if len(word) > 2 and is_hiragana(word[-1]) and not is_hiragana(word[0]) else word
    pieces = [
        compound[at : at + 2]
        for compound in _COMPOUND.findall(stem)
        for at in range(0, len(compound) - 1, 2 - len(compound) % 2)
        if compound[at : at + 2] != stem
    ]
    is_verb = is_hiragana(stem[-1]) and not is_hiragana(stem[0])
    yield Key((stem,), _WEAK if pieces or len(stem) == 1 or is_verb else 1)
    yield from (Key((piece,), 1 / max(len(pieces), 2)) for piece in pieces)
