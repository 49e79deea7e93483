"""Finding, in all the talk and answers that are kept, the few passages that a request is clearly about."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise, takewhile, zip_longest

from jarvis_fsm.core.history import History
from jarvis_fsm.core.recall.scope import named_span, reach
from jarvis_fsm.core.recall.subject import Subject, subject_of
from jarvis_fsm.core.recall.wording import without_back_channels
from jarvis_fsm.hearing.request import Key, ParsedRequest
from jarvis_fsm.hearing.terms import holds, runs
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import ROOM, Passage, TimeSpan
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.verdict import Kind

_COUNTED = 300  # lines for each word; beyond this it is simply common
_UNSEEN = 3  # a word that was never said weighs as one said this often
_WEIGHED = 30
_SHORTEST_MISSPELT = 5
_MISSPELT = 0.8  # of a word's weight
_NEAREST = 20
_BEFORE, _AFTER = 1, 3  # lines of an exchange, around the one that was found
_SECOND_HAND = 0.6  # of a score, for a call or an answer as against the talk itself


class Recall:
    def __init__(self, settings: Settings, history: History, fire: Fire, request: ParsedRequest) -> None:
        self._settings, self._history, self._fire, self._request = settings, history, fire, request
        self._rules = settings.rules.recall

    def passages(
        self, sent_lines: Collection[int], sent_fires: Collection[int], within: TimeSpan | None = None
    ) -> list[Passage]:
        """Best first, without those that the prompt has anyway. A time that the request names is searched first."""
        if self._rules.scope == "off":
            return []
        settings, at, when = self._settings, self._fire.spoken_until, self._request.when
        named = within or (when and named_span(settings, when, at, self._history))
        found = (self._found(named) if named else []) or (
            [] if within else self._found(reach(settings, at, self._history))
        )
        passages: list[Passage] = []
        taken = {*sent_lines, self._fire.line_id}
        for passage in found:
            if len(passages) == self._rules.passages:
                break
            if passage.fire_id not in sent_fires and taken.isdisjoint(passage.line_ids):
                passages.append(self._with_neighbours(passage, taken))
                taken.update(passages[-1].line_ids)
        return passages

    def _found(self, span: TimeSpan) -> list[Passage]:
        """By words and by meaning in turn."""
        found = (one for pair in zip_longest(self._best(span), self._nearest(span)) for one in pair if one)
        return [passage for passage in found if span.has_track(self._track_of(passage))]

    def _track_of(self, passage: Passage) -> int:
        line = self._history.line(passage.line_ids[0]) if passage.line_ids else None
        return line.track if line else ROOM

    def _nearest(self, span: TimeSpan) -> list[Passage]:
        """Of lines that are about as alike, the latest comes first, since it may correct the others."""
        meanings, rules = self._history.meanings, self._settings.rules
        if meanings is None or (subject := subject_of(self._request, rules, meanings)) is Subject.GENERAL:
            return []
        least = (
            rules.briefing.choosing.similarity
            if subject is Subject.TALK
            else rules.briefing.choosing.unsure_similarity
        )
        alike = meanings.nearest(self._fire.request, span, _NEAREST)
        lines = (self._history.line(line_id) for line_id, value in alike.items() if value * 100 >= least)
        talk = sorted(
            (line for line in lines if line and line.verdict is Kind.IGNORE),
            key=lambda line: (round(alike[line.id], 1), line.utterance.start),
            reverse=True,
        )
        return [Passage(line.utterance.start, line.utterance.labelled, (line.id,)) for line in talk]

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
            score = sum(
                weight
                * (entry in hits[key] or self._held(key, passage.text, is_common=len(hits[key]) == _COUNTED))
                for key, weight in weights.items()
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

    def _held(self, key: Key, text: str, *, is_common: bool) -> float:
        """For a text that the index did not give: it may hold a word whose list was cut short, or a misspelling."""
        from rapidfuzz import fuzz  # slow to import

        if is_common and any(holds(text, word) for word in key.words if not word.isascii()):
            return 1
        long = ["".join(runs(word)) for word in key.words if len(word) >= _SHORTEST_MISSPELT]
        text = "".join(runs(text)) if long else ""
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
        (own,), track = passage.line_ids, self._track_of(passage)
        before = self._history.lines_before(passage.at, _BEFORE, own, track=track)
        reach_on = timedelta(seconds=self._rules.neighbour_seconds * _AFTER)
        onward = self._history.lines_between(
            passage.at, passage.at + reach_on + timedelta(seconds=1), track=track
        )
        place = [line.id for line in onward].index(own)
        found, after = onward[place], onward[place + 1 : place + 1 + _AFTER]
        lines = [*self._joined(found, before, taken)[::-1], found, *self._joined(found, after, taken)]
        content = without_back_channels(self._settings, lines)
        lines = [line for line in lines if line is found or line in content]
        texts = (
            text if line is found else line.utterance.labelled[: self._rules.characters // 2]
            for line in lines
        )
        return Passage(passage.at, "\n".join(texts), tuple(line.id for line in lines))

    def _joined(self, found: Line, others: list[Line], taken: Collection[int | None]) -> list[Line]:
        """Of the lines on one side, nearest first, those that belong to the same exchange."""

        def runs_on(pair: tuple[Line, Line]) -> bool:
            apart = abs((pair[1].utterance.start - pair[0].utterance.start).total_seconds())
            return (
                apart <= self._rules.neighbour_seconds
                and pair[1].verdict is Kind.IGNORE
                and pair[1].id not in taken
            )

        return [line for _, line in takewhile(runs_on, pairwise((found, *others)))]

    def _around_key(self, text: str) -> str:
        length, lowered = self._rules.characters, text.lower()
        places = (lowered.find(word) for key in self._request.keys for word in key.words)
        start = max(0, min(next((at for at in places if at >= 0), 0) - length // 3, len(text) - length))
        return "…" * (start > 0) + text[start : start + length] + "…" * (start + length < len(text))


def _fragments(key: Key) -> list[str]:
    """The ends of a long word, one of which a misspelling leaves whole."""
    long = [word for word in key.words if len(word) >= _SHORTEST_MISSPELT]
    return [part for word in long for part in ([f"{word[:3]}*"] if word.isascii() else [word[:3], word[-3:]])]
