"""What a request is after: its key words, and the time that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from jarvis_fsm.hearing.forms import DATE_SLASH
from jarvis_fsm.hearing.normal import is_hiragana, normalise
from jarvis_fsm.hearing.numerals import in_figures, plain_digits
from jarvis_fsm.hearing.phrases import phrases, says, without
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.hearing.when import When, is_past, take_when
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.request_rules import ComparingRules
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList

_LONGEST_REQUEST = 300
_MOST_KEYS = 12
_WEAK = 0.5
_WORD = re.compile(
    rf"[{KANJI}]+(?:[ぁ-ゖ][{KANJI}]+)*[ぁ-ゖ]?|[ァ-ヺー]{{2,}}|[ぁ-ゖ]{{3,}}|[^\W\u3000-\u9fff_]+"
)
_COMPOUND = re.compile(f"[{KANJI}]{{2,}}")
_NUMERAL = "[〇一二三四五六七八九十百千万億兆]"
# One kanji numeral alone is more often part of a word, as in 一緒 and 千葉.
_NUMBER = re.compile(rf"(?<![a-z0-9.])(?:\d+(?:\.\d+)?[百千万億兆]*)++(?![a-z])|{_NUMERAL}{{2,}}")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_SLASH_IN_NUMBER = re.compile(r"(?<=\d)/(?=\d)")


@dataclass(frozen=True, slots=True)
class Key:
    words: tuple[str, ...]  # any one of them
    strength: float = 1


@dataclass(frozen=True, slots=True)
class ParsedRequest:
    text: str  # normalised, and without the words that gave `when`
    keys: tuple[Key, ...]
    refers_back: bool
    when: When | None
    _stop_words: Words
    compares: bool = False  # it asks what changed, or sets an earlier time against now
    spoken: str = ""  # as it was said
    uncut: str = ""  # the same, however long

    def says(self, words: WordList) -> bool:
        return says(self.text, words)

    def has_subject_besides(self, *words: WordList) -> bool:
        """Whether any key word is left once these are taken out."""
        return bool(_key_words(without(self.text, *words), self._stop_words))


def parse_request(text: str, rules: Rules) -> ParsedRequest:
    spoken, recall = text[:_LONGEST_REQUEST], rules.recall
    whole = normalise_keeping_numbers(spoken)
    when, rest = take_when(whole, rules)
    rest, stop_words = rest.replace(DATE_SLASH, " "), phrases(recall.stop_words)
    subject = without(rest, rules.tasks.summary.words)
    if is_past(when):
        subject = without(subject, rules.requests.when.meetings)
    if subject.isascii():
        subject = in_figures(subject)  # "twelve hundred" is one number
    refers_back = is_past(when) or says(whole, recall.refers_back)
    related = [group for group in recall.related if refers_back and says(whole, group.asks)]
    keys = (
        *(Key((number,)) for number in _NUMBER.findall(subject)),
        *(key for word in _key_words(_NUMBER.sub(" ", subject), stop_words) for key in _keys(word)),
        *(Key(group.finds.words, _WEAK) for group in related),
    )
    compares = _compares(rest, when, rules.requests.comparing)
    return ParsedRequest(
        rest, tuple(dict.fromkeys(keys))[:_MOST_KEYS], refers_back, when, stop_words, compares, spoken, text
    )


def key_words_in(text: str, rules: Rules) -> list[str]:
    """The words of a line of talk that could name its subject."""
    words = _key_words(normalise(text[:_LONGEST_REQUEST]), phrases(rules.recall.stop_words))
    return [key.words[0] for word in words for key in _keys(word) if key.strength == 1][:_MOST_KEYS]


def keys_by_word(text: str, rules: Rules) -> list[tuple[Key, ...]]:
    """For each word that could name the subject of a normalised text: its own key, and then those of its pieces."""
    text = text[:_LONGEST_REQUEST].replace(DATE_SLASH, " ")
    words = _key_words(_NUMBER.sub(" ", text), phrases(rules.recall.stop_words))
    numbers = [(Key((number,), _WEAK),) for number in _NUMBER.findall(text)]
    return [*(tuple(_keys(word)) for word in words), *numbers]


def normalise_keeping_numbers(text: str) -> str:
    """The normal form would split 1,200 in two, and lose what makes 12/17 a date."""
    text = _ISO_DATE.sub(r"\1/\2/\3", plain_digits(text))
    return normalise(_SLASH_IN_NUMBER.sub(DATE_SLASH, text))


def _compares(text: str, when: When | None, rules: ComparingRules) -> bool:
    names_then = (is_past(when) and not isinstance(when, timedelta)) or says(text, rules.then)
    return says(text, rules.changes) or (names_then and says(text, rules.words))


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
