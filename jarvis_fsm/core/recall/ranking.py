"""How much each line of a meeting bears on a request.

A line scores by its meaning and by the request's key words. Its score then spreads to the lines around it, further
forward than back, since an answer follows its question. Later lines on the subject of the best ones are raised too,
so that a correction travels with what it corrects.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.meeting import span_of
from jarvis_fsm.hearing.request import ParsedRequest, key_words_in
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import Line

_WORDS = 0.6  # the weight of key words, against 1 for meaning
_FORWARD, _BACK = 0.85, 0.7  # what is left of a score one line on, and one line back
_DENSITY = 2  # the weight of how well the lines around it score on the whole
_SMOOTHING = 0.88
_FOLLOWED = 4  # how many of the best lines have their subject followed
_LATER = 0.9  # of such a line's score, for a later one that is just like it
_LATER_WORD = 0.7  # the same, for a later one that shares a rare word with it
_CORRECTING = 0.7  # the same, for any later one that sounds like a correction
_RARE_LINES = 6  # a word that is in more lines than this says little about a subject
_SAME_EXCHANGE_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: list[float]  # one for each line
    best_similarity: float | None  # None when recall went by words alone
    word_share: float  # how much of the request's key words the best line has, from 0 to 1


def rank(context: Context, lines: Sequence[Line], text: str, request: ParsedRequest) -> Ranking:
    """`lines` come oldest first, and `text` is the request as it was said."""
    meanings = context.history.meanings
    similarities = meanings.of_lines(text, [line.id for line in lines]) if meanings else {}
    by_words, word_share = _by_words(context, lines, request)
    own = [
        meaning + _WORDS * words
        for meaning, words in zip(_scaled(lines, similarities), by_words, strict=True)
    ]
    raised = list(map(max, own, _later_on_the_subject(context, lines, own)))
    scores = [
        near + _DENSITY * around for near, around in zip(_spread(lines, raised), _density(own), strict=True)
    ]
    return Ranking(scores, max(similarities.values(), default=None), word_share)


def _scaled(lines: Sequence[Line], similarities: dict[int, float]) -> list[float]:
    """From 0 for an ordinary line of this meeting to 1 for the most alike."""
    if not similarities:
        return [0.0] * len(lines)
    usual, best = median(similarities.values()), max(similarities.values())
    return [max(0.0, similarities.get(line.id, usual) - usual) / (best - usual or 1) for line in lines]


def _by_words(context: Context, lines: Sequence[Line], request: ParsedRequest) -> tuple[list[float], float]:
    """Each line's score from 0 to 1, in which a rare word weighs more, and the best line's share of the rare words."""
    span, places = span_of(lines), {line.id: place for place, line in enumerate(lines)}
    scores, shares = [0.0] * len(lines), [0.0] * len(lines)
    for key in request.keys:
        found = context.history.lines_with(key.words, span, len(lines) * 2)
        held = [places[line_id] for line_id in found if line_id in places]
        for place in held:
            scores[place] += key.strength * math.log((len(lines) + 1) / len(held))
            shares[place] += key.strength * (len(held) <= max(_RARE_LINES, len(lines) // 20))
    best = max(scores) or 1
    return [score / best for score in scores], max(shares) / (sum(key.strength for key in request.keys) or 1)


def _later_on_the_subject(context: Context, lines: Sequence[Line], own: list[float]) -> list[float]:
    scores, history = [0.0] * len(lines), context.history
    span, corrections = span_of(lines), context.rules.briefing.choosing.corrections.words
    correcting = dict.fromkeys(history.lines_with(corrections, span, len(lines)), _CORRECTING)
    for place in heapq.nlargest(_FOLLOWED, range(len(lines)), key=own.__getitem__):
        best, later = lines[place], lines[place + 1 :]
        alike = (
            history.meanings.between_lines(best.id, [line.id for line in later]) if history.meanings else {}
        )
        sharing = dict.fromkeys(_sharing_a_rare_word(context, best, span), _LATER_WORD)
        shares = {line_id: _LATER * value for line_id, value in alike.items()}
        for line_id, share in (*sharing.items(), *correcting.items()):
            shares[line_id] = max(share, shares.get(line_id, 0))
        raised = (own[place] * shares.get(line.id, 0) for line in later)
        scores[place + 1 :] = map(max, scores[place + 1 :], raised)
    return scores


def _sharing_a_rare_word(context: Context, line: Line, span: TimeSpan) -> Iterator[int]:
    for word in key_words_in(line.utterance.text, context.rules):
        if len(found := context.history.lines_with([word], span, _RARE_LINES + 1)) <= _RARE_LINES:
            yield from found


def _spread(lines: Sequence[Line], scores: list[float]) -> list[float]:
    joined = [
        (after.utterance.start - before.utterance.end).total_seconds() <= _SAME_EXCHANGE_SECONDS
        for before, after in pairwise(lines)
    ]
    forward, back = list(scores), list(scores)
    for place, is_joined in enumerate(joined):
        forward[place + 1] = max(forward[place + 1], forward[place] * _FORWARD * is_joined)
    for place in reversed(range(len(joined))):
        back[place] = max(back[place], back[place + 1] * _BACK * joined[place])
    return list(map(max, forward, back))


def _density(scores: list[float]) -> list[float]:
    """A running mean in both directions, scaled so that the densest place is 1."""

    def running(values: list[float]) -> list[float]:
        means, mean = [], 0.0
        for value in values:
            means.append(mean := mean * _SMOOTHING + value * (1 - _SMOOTHING))
        return means

    both = [one + other for one, other in zip(running(scores), running(scores[::-1])[::-1], strict=True)]
    densest = max(both) or 1
    return [value / densest for value in both]
