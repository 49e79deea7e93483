"""Finding the few earlier passages that a request is clearly about."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.history import History
from jarvis_fsm.hearing.request import Key, ParsedRequest
from jarvis_fsm.hearing.terms import runs
from jarvis_fsm.hearing.when import When, days_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import Passage, TimeSpan
from jarvis_fsm.model.verdict import Kind

_COUNTED = 300  # lines for each word; beyond this it is simply common
_UNSEEN = 3  # a word that was never said weighs as one said this often
_WEIGHED = 30
_SHORTEST_MISSPELT = 5
_MISSPELT = 0.8  # of a word's weight
_SECOND_HAND = 0.6  # of a score, for a call or an answer as against the talk itself


def reach(settings: Settings, at: datetime) -> TimeSpan:
    """All that a request made `at` may draw on."""
    start = settings.kept_since(at)
    if settings.rules.recall.scope != "all":
        start = max(start, settings.span_of(settings.day_of(at))[0])
    return TimeSpan(start, at + timedelta(seconds=1))


def named_span(settings: Settings, when: When, at: datetime) -> TimeSpan:
    if isinstance(when, timedelta):
        start, end = at - when, at + timedelta(seconds=1)
    elif days := days_of(when, settings.day_of(at)):
        start, end = (settings.span_of(day)[0] for day in days)
    else:
        return reach(settings, at)
    allowed = reach(settings, at)
    return TimeSpan(max(start, allowed.start), min(end, allowed.end))


class Recall:
    def __init__(self, settings: Settings, history: History, fire: Fire, request: ParsedRequest) -> None:
        self._settings, self._history, self._fire, self._request = settings, history, fire, request
        self._rules = settings.rules.recall

    def passages(self, sent_lines: Collection[int], sent_fires: Collection[int]) -> list[Passage]:
        """Best first, without those that the prompt has anyway."""
        if self._rules.scope == "off":
            return []
        settings, at, when = self._settings, self._fire.spoken_until, self._request.when
        found = self._best(named_span(settings, when, at)) if when else []
        passages, taken = [], {*sent_lines, self._fire.line_id}
        for passage in found or self._best(reach(settings, at)):
            if passage.fire_id not in sent_fires and taken.isdisjoint(passage.line_ids):
                passages.append(self._with_neighbours(passage, taken))
                taken.update(passages[-1].line_ids)
        return passages

    def _best(self, span: TimeSpan) -> list[Passage]:
        request, rules, find = self._request, self._rules, self._history.find
        hits = {key: find([key.words], span, _COUNTED) for key in request.keys}
        weights = {key: key.strength * math.log1p(_COUNTED / (len(hits[key]) or _UNSEEN)) for key in hits}
        if not (request.refers_back or any(len(found) < rules.common_lines for found in hits.values())):
            return []
        likely: Counter[int] = Counter()
        for key, found in hits.items():
            likely.update(
                dict.fromkeys(found or find([_fragments(key)], span, _WEIGHED), round(weights[key] * 100))
            )
        with_all = find([key.words for key in hits if hits[key]], span, rules.passages)
        scored = []
        for entry in {*with_all, *sorted(likely, key=lambda entry: (likely[entry], entry))[-_WEIGHED:]}:
            passage = self._history.passage(entry)
            text = "".join(runs(passage.text))
            score = sum(
                weight * (entry in hits[key] or self._held(key, text)) for key, weight in weights.items()
            )
            share = rules.referring_share_percent if request.refers_back else rules.share_percent
            if score * 100 >= sum(weights.values()) * share:
                scored.append((score * self._trust(passage), passage.at, entry, passage))
        scored.sort(key=lambda item: item[:3], reverse=True)
        return [
            passage
            for score, _, _, passage in scored[: rules.passages]
            if score and score * 100 >= scored[0][0] * rules.of_best_percent
        ]

    def _held(self, key: Key, text: str) -> float:
        from rapidfuzz import fuzz  # slow to import, and `jarvis state` needs none

        words = ["".join(runs(word)) for word in key.words]
        if any(word in text for word in words if not word.isascii()):
            return 1
        long = (
            word for word, written in zip(words, key.words, strict=True) if len(written) >= _SHORTEST_MISSPELT
        )
        return _MISSPELT * any(
            len(text) >= len(word) and fuzz.partial_ratio(word, text) >= self._rules.similarity
            for word in long
        )

    def _trust(self, passage: Passage) -> float:
        """The same question asked before matches every word, and tells nothing."""
        from rapidfuzz import fuzz

        if passage.fire_id:
            return _SECOND_HAND
        line = self._history.line(passage.line_ids[0])
        assert line
        if line.verdict is Kind.IGNORE:
            return 1
        return _SECOND_HAND * (fuzz.ratio(line.utterance.text, self._fire.text) < self._rules.similarity)

    def _with_neighbours(self, passage: Passage, taken: Collection[int | None]) -> Passage:
        text = self._around_key(passage.text)
        if passage.fire_id:
            return replace(passage, text=text)
        (own,) = passage.line_ids
        lines = [
            line
            for line in reversed(self._history.latest_lines(3, before_id=own + 2))
            if abs(line.id - own) <= 1
            and line.id not in taken
            and (line.id == own or line.verdict is Kind.IGNORE)
            and abs((line.utterance.start - passage.at).total_seconds()) <= self._rules.neighbour_seconds
        ]
        texts = (
            text if line.id == own else line.utterance.labelled[: self._rules.characters // 2]
            for line in lines
        )
        return Passage(passage.at, "\n".join(texts), tuple(line.id for line in lines))

    def _around_key(self, text: str) -> str:
        length, lowered = self._rules.characters, text.lower()
        places = (lowered.find(word) for key in self._request.keys for word in key.words)
        start = max(0, min(next((at for at in places if at >= 0), 0) - length // 3, len(text) - length))
        return "…" * (start > 0) + text[start : start + length] + "…" * (start + length < len(text))


def _fragments(key: Key) -> list[str]:
    """The ends of a long word, one of which a misspelling leaves whole."""
    long = [word for word in key.words if len(word) >= _SHORTEST_MISSPELT]
    return [part for word in long for part in ([f"{word[:3]}*"] if word.isascii() else [word[:3], word[-3:]])]
