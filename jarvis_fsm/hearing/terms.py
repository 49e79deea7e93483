"""Text as search terms. Japanese has no spaces, so it is indexed by each pair of characters, and by each kanji.

A text is read in two ways, and a word is found by either. The standard reading has numbers in digits and no
long-vowel mark at the end of a word, so that 千二百 is 1,200 and サーバー is サーバ. The literal reading keeps
both, so that a word which only looks like a number is still a word.
"""

import re
from functools import lru_cache
from itertools import pairwise

from jarvis_fsm.hearing.normal import hiragana, katakana, letters, normalise
from jarvis_fsm.hearing.numerals import KANJI as KANJI
from jarvis_fsm.hearing.numerals import ONE_KANJI, UNITS, in_figures, plain_digits

_RUN = re.compile(r"(?<!\.)[0-9]+\.[0-9]+[a-z]*|[a-z0-9À-ɏ]+|[^\W\x00-ɏ]+")
_NUMBER = re.compile(r"[0-9.]+")
_FINAL_LONG_VOWEL = re.compile("(?<=[ァ-ー]{2})ー(?![ァ-ー])")
_MOST_WORDS_IN_A_NUMBER = 16


def runs(text: str) -> list[str]:
    """The words, numbers and unspaced stretches of a text, in one kana and without long-vowel marks."""
    return list(filter(None, map(letters, _RUN.findall(normalise(plain_digits(text))))))


def index_terms(text: str) -> str:
    """Every term by which a text can be found, separated by spaces."""
    standard, literal = _standard(text), _literal(text)
    known = set(standard)
    # 300 finds 300万, but the 980 of 3万980 is no number of its own.
    others = [
        run
        for before, run in pairwise(["", *literal])
        if run not in known and not (before.endswith(UNITS) and _NUMBER.fullmatch(run))
    ]
    kanji = dict.fromkeys(ONE_KANJI.findall("".join(literal)))
    return " ".join([*_phrases(standard), *map(_pairs, others), *kanji])


def phrases(text: str) -> list[str]:
    """The sequences of terms that a line must have to hold `text` in its standard reading."""
    return _phrases(_standard(text))


def spellings(word: str) -> list[list[str]]:
    """The phrases of each reading of `word`. A line holds the word if it has all the phrases of one reading."""
    return list(map(_phrases, _readings(word)))


def holds(text: str, word: str) -> bool:
    """Whether the pieces of a word such as 「A案」 or 「10月6日」 stand together in `text`."""
    texts = " ".join(_standard(text)), " ".join(_literal(text))
    return any(re.search(_pattern(reading), one) for reading in _readings(word) for one in texts)


def search_words(query: str) -> list[str]:
    """Split at spaces, except inside a number such as "nineteen hundred". Bare punctuation is left out."""
    words, pieces = [], query.split()
    while pieces:
        longest = range(min(len(pieces), _MOST_WORDS_IN_A_NUMBER), 1, -1)
        size = next((size for size in longest if " " not in in_figures(" ".join(pieces[:size]))), 1)
        words.append(" ".join(pieces[:size]))
        del pieces[:size]
    return list(filter(runs, words))


@lru_cache(maxsize=64)  # a text is often tested for several words in a row
def _standard(text: str) -> list[str]:
    return _RUN.findall(hiragana(_FINAL_LONG_VOWEL.sub("", normalise(in_figures(text)))))


def _literal(text: str) -> list[str]:
    """Read as katakana, after which `normalise` keeps a long-vowel mark, so that らーめん is ラーメン."""
    return _RUN.findall(hiragana(normalise(katakana(plain_digits(text)))))


def _readings(word: str) -> list[list[str]]:
    """A word that starts with a kanji numeral goes by its value alone, or 二百円 would find 千二百円."""
    standard, literal = _standard(word), _literal(word)
    if not standard:
        return []
    by_value = _NUMBER.fullmatch(standard[0]) and ONE_KANJI.match(word) and len(word) > 1
    return [standard] if by_value or standard == literal else [standard, literal]


def _phrases(found: list[str]) -> list[str]:
    """A number and the character after it also make one term, which tells 10月6日 from 6月10日."""
    sequences = []
    for before, run in pairwise(["", *found]):
        counted = not _is_spaced(run) and _NUMBER.fullmatch(before)
        if counted:
            sequences.append(_pairs(before) + run[0])
        if len(run) > 1 or not counted:
            sequences.append(_pairs(run))
    return sequences


def _pairs(run: str) -> str:
    if _is_spaced(run) or len(run) == 1:
        return run.replace(".", "·")  # the index would split a decimal at a full stop
    return " ".join(run[at : at + 2] for at in range(len(run) - 1))


def _is_spaced(run: str) -> bool:
    return run[0] <= "ɏ"


def _pattern(reading: list[str]) -> str:
    """Matches the runs in a row, and never from the middle of a number."""
    return r"(?<![0-9.])" * reading[0][0].isdigit() + " ?".join(map(re.escape, reading))
