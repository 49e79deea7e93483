"""What Whisper writes when nobody spoke: stock phrases, the last words of a video, sound tags and loops."""

import re

from jarvis_fsm.hearing.normal import GAPS, Normalised, letters
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import NoiseRules

_ONLY_TAGS = re.compile(r"(?:\s*(?:[(\[（【][^()\[\]（）【】]{0,30}[)\]）】]|[♪♫]))+[\s.。~〜]*")
_LONGEST_LOOP = 40
_MOST_CREDITED_WORDS = 6


class NoiseFilter:
    def __init__(self, rules: NoiseRules) -> None:
        self._rules = rules
        self._stock_phrases = Words(rules.stock_phrases)
        videos = rules.videos
        self._sign_offs = phrases(videos.sign_offs)
        self._only_sign_offs = phrases(videos.sign_offs, videos.around, rules.stock_phrases)
        self._credits = phrases(videos.credits)
        self._not_credited = phrases(videos.not_credited)
        self.ref = rules.stock_phrases.ref

    def matches(self, line: Normalised) -> bool:
        return (
            self._stock_phrases.cover(line.text)
            or (self._only_sign_offs.cover(line.text) and bool(self._sign_offs.within(line.text)))
            or self._is_credit(line.text.lstrip(GAPS))
            or _ONLY_TAGS.fullmatch(line.original) is not None
            or loops(letters(line.text), self._rules.loop_repeats, self._rules.loop_percent)
        )

    def _is_credit(self, text: str) -> bool:
        if not (opening := self._credits.starting(text)) or "?" in text:
            return False
        credited = text[len(opening) :]
        return len(credited.split()) <= _MOST_CREDITED_WORDS and not self._not_credited.within(credited)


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
