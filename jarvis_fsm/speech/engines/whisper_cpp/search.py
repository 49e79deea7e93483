"""Finding the likeliest text with a decoder that holds one text at a time.

whisper.cpp's own beam search would encode the audio again. This goes back to the closest choices of the greedy text
instead, and follows each for as long as it could still win, so clear speech costs nothing more.
"""

import heapq
from collections.abc import Callable, Sequence

Tokens = tuple[int, ...]
# The tokens so far -> the likeliest next ones with their log-probabilities, best first.
Choices = Callable[[Tokens], Sequence[tuple[int, float]]]

_MOST_REGRET = 2.5  # how much log-probability a text may give up by passing over likelier tokens
_SLACK = 0.5  # a text this far behind the best may still win, by being longer


def likeliest_text(choices: Choices, end: int, most_tokens: int, effort: float = 1) -> Tokens:
    """The tokens before `end`. `effort` is how many times the greedy text's steps to spend, so 1 is greedy."""
    branches: list[tuple[float, Tokens, float]] = [(0, (), 0)]
    finished: dict[Tokens, float] = {}
    steps = 0
    most_steps: float | None = None
    while branches and (most_steps is None or steps < most_steps):
        regret, tokens, total = heapq.heappop(branches)
        floor = max(finished.values(), default=float("-inf")) - _SLACK
        while total > floor and tokens[-1:] != (end,) and len(tokens) < most_tokens:
            (token, best), *others = choices(tokens)
            steps += 1
            for other, likelihood in others:
                if (lost := regret + best - likelihood) <= _MOST_REGRET:
                    heapq.heappush(branches, (lost, (*tokens, other), total + likelihood))
            tokens, total = (*tokens, token), total + best
        if most_steps is None or (total > floor and tokens[-1] == end):
            finished[tokens] = total
        most_steps = most_steps or steps * effort
    winner = max(finished, key=lambda tokens: finished[tokens] / len(tokens))
    return tuple(token for token in winner if token != end)
