"""What Whisper writes when nobody spoke: stock phrases, sound tags and loops."""

import re

from jarvis_fsm.hearing.normal import Normalised, letters
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import NoiseRules

_ONLY_TAGS = re.compile(r"(?:\s*(?:[(\[（【][^()\[\]（）【】]{0,30}[)\]）】]|[♪♫]))+[\s.。~〜]*")
_LONGEST_LOOP = 40


class NoiseFilter:
    def __init__(self, rules: NoiseRules) -> None:
        self._rules = rules
        self._stock_phrases = Words(rules.stock_phrases)
        self.ref = rules.stock_phrases.ref

    def matches(self, line: Normalised) -> bool:
        return (
            self._stock_phrases.cover(line.text)
            or _ONLY_TAGS.fullmatch(line.original) is not None
            or loops(letters(line.text), self._rules.loop_repeats, self._rules.loop_percent)
        )


def loops(text: str, repeats: int, percent: float) -> bool:
    """Whether `text` ends in one phrase over and over. A decoder that loops never recovers, so only the end matters."""
    for period in range(1, min(_LONGEST_LOOP, len(text) // repeats) + 1):
        if text[-1] != text[-1 - period] or text[-period:].isdigit():
            continue
        start = len(text) - period
        while start and text[start - 1] == text[start - 1 + period]:
            start -= 1
        if len(text) - start >= max(period * repeats, len(text) * percent / 100):
            return True
    return False
