"""How near each tool of a catalogue is to a prompt in meaning, by the model that recall uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from jarvis_fsm.meaning.encoder import Encoder
from jarvis_fsm.meaning.vectors import Floats
from jarvis_fsm.spotter.shortlist import words_of
from jarvis_fsm.spotter.sources import Tool

_COMMON_SHARE = 0.1  # a word that more of the tools have, such as "list", says nothing of their subject
_WORDS_OF_A_SERVER = 30
_MOST_VECTORS = 20_000
_PREFIX = re.compile(r"mcp__.+?__")


class Nearness:
    """It keeps the vectors of the catalogues that it has seen. Use it in one thread at a time."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Floats] = {}

    def of(self, tools: Sequence[Tool], text: str) -> dict[str, float]:
        """For each tool's name, in standard deviations from the catalogue's mean."""
        (wanted,) = self._encoder.encode([text])
        scores = _standard(np.sum([_standard(self._encoded(view) @ wanted) for view in _views(tools)], 0))
        return {tool.name: float(score) for tool, score in zip(tools, scores, strict=True)}

    def _encoded(self, texts: Sequence[str]) -> Floats:
        if len(self._vectors) > _MOST_VECTORS:
            self._vectors.clear()
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


def _views(tools: Sequence[Tool]) -> list[list[str]]:
    """Three texts for each tool: its description, the subject in its name, and its server's subjects.

    Descriptions alone rank badly, since those of one catalogue share most of their words.
    """
    words = [dict.fromkeys(words_of(f"{tool.name} {tool.description}")) for tool in tools]
    counts = Counter(word for own in words for word in own)
    common = {word for word, count in counts.items() if count >= max(2, _COMMON_SHARE * len(tools))}
    of_server: dict[str, Counter[str]] = defaultdict(Counter)
    for tool, own in zip(tools, words, strict=True):
        of_server[tool.server or tool.name].update(word for word in own if word not in common)
    servers = {
        name: " ".join(word for word, _ in found.most_common(_WORDS_OF_A_SERVER))
        for name, found in of_server.items()
    }

    def subject(tool: Tool) -> str:
        name = words_of(_PREFIX.sub("", tool.name, 1))
        return " ".join([word for word in name if word not in common] or name)

    return [
        [tool.description or tool.name for tool in tools],
        [subject(tool) for tool in tools],
        [servers[tool.server or tool.name] for tool in tools],
    ]


def _standard(scores: Floats) -> Floats:
    standard: Floats = (scores - scores.mean()) / (scores.std() or 1)
    return standard
