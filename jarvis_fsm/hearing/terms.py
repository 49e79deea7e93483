"""Text as search terms. Japanese has no spaces, so it is indexed by each pair of characters, and by each kanji."""

import re

from jarvis_fsm.hearing.normal import letters, normalise

KANJI = "一-鿿々"
_RUN = re.compile(r"[a-z0-9À-ɏ]+|[^\W\x00-ɏ]+")
_KANJI = re.compile(f"[{KANJI}]")


def runs(text: str) -> list[str]:
    """The words and unspaced stretches of a text, in one kana and without long-vowel marks."""
    return list(filter(None, map(letters, _RUN.findall(normalise(text)))))


def index_terms(text: str) -> str:
    found = runs(text)
    return " ".join(
        [*(term for run in found for term in _pairs(run)), *dict.fromkeys(_KANJI.findall("".join(found)))]
    )


def phrases(text: str) -> list[str]:
    """The sequences of terms that a line must have to hold `text`."""
    return [" ".join(_pairs(run)) for run in runs(text)]


def _pairs(run: str) -> list[str]:
    return [run] if run[0] <= "ɏ" or len(run) == 1 else [run[at : at + 2] for at in range(len(run) - 1)]
