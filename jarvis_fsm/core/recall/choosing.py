"""The best-ranked lines of a meeting, as passages that fit some room."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import pairwise

from jarvis_fsm.core.recall.wording import timed_text, tokens_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.model.talk import Line

_HEADING_TOKENS = 7  # of a passage's date and time
_TIME_TOKENS = 3  # of each further minute's mark
_LEAST_SHARE = 0.1  # of the best score; room is left empty rather than filled with lines below it
_LONGEST_SILENCE = timedelta(minutes=5)  # within one passage


def choose(
    settings: Settings, lines: Sequence[Line], scores: Sequence[float], room: int, sent: Collection[int]
) -> list[Passage]:
    """Oldest first. Lines that the prompt has anyway, those `sent`, are passed over."""
    chosen: set[int] = set()
    least = max(scores) * _LEAST_SHARE
    for place in sorted(range(len(lines)), key=lambda place: (-scores[place], -place)):
        if scores[place] <= least:
            break
        if lines[place].id not in sent and (cost := _cost(settings, lines, place, chosen)) <= room:
            chosen.add(place)
            room -= cost
    runs: list[list[Line]] = []
    for place in sorted(chosen):
        if not (place - 1 in chosen and _runs_on(lines, place - 1)):
            runs.append([])
        runs[-1].append(lines[place])
    return [_passage(settings, run) for run in runs]


def as_passages(settings: Settings, lines: Sequence[Line]) -> tuple[Passage, ...]:
    """All of these lines, as one passage for each run of them with no long silence."""
    starts = [place for place in range(len(lines)) if not place or not _runs_on(lines, place - 1)]
    return tuple(_passage(settings, lines[start:end]) for start, end in pairwise((*starts, len(lines))))


def _passage(settings: Settings, lines: Sequence[Line]) -> Passage:
    at = lines[0].utterance.start
    return Passage(at, timed_text(settings, lines, at), tuple(line.id for line in lines))


def _cost(settings: Settings, lines: Sequence[Line], place: int, chosen: Collection[int]) -> int:
    """What the line adds. It saves a passage's heading on each side where it joins a chosen line."""
    cost = tokens_of(settings, lines[place]) + _HEADING_TOKENS
    for first, other in ((place - 1, place - 1), (place, place + 1)):
        if other in chosen and _runs_on(lines, first):
            same_minute = lines[first].utterance.start.minute == lines[first + 1].utterance.start.minute
            cost -= _HEADING_TOKENS - (0 if same_minute else _TIME_TOKENS)
    return cost


def _runs_on(lines: Sequence[Line], place: int) -> bool:
    return lines[place + 1].utterance.start - lines[place].utterance.start <= _LONGEST_SILENCE
