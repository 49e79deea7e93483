"""A line with a speaker and a time, then what was said: Zoom's saved captions, Teams, Otter, Notta and Meet's extensions."""

import re
from datetime import tzinfo
from itertools import pairwise, takewhile

from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.opening import TITLE_LINES, opening_lines
from jarvis_fsm.transcripts.speakers import NAME
from jarvis_fsm.transcripts.timeline import CLOCK, STAMP, Timeline
from jarvis_fsm.transcripts.turns import TurnParser
from jarvis_fsm.transcripts.words import ends_sentence

_ANY_NAME = r"[^\s\[{][^\t]{0,79}?"
_DISTINCT = (
    re.compile(rf"\[(?P<name>[^\t]{{1,80}})\]\s+(?P<stamp>{STAMP})"),  # Zoom
    re.compile(rf"(?P<name>{_ANY_NAME})\s?\((?P<stamp>(?=.{{12}}){STAMP})\)"),  # Meet's extensions
    re.compile(rf"(?P<name>{_ANY_NAME})(?:\s{{2,9}}|\t)(?P<stamp>{CLOCK})"),  # Otter and Teams
)
# Talk can look like these, as "See you at 10:30" does, so they count only in a file whose clock starts at zero.
_LOOSE = (
    re.compile(rf"(?P<name>{NAME})\s\(?(?P<stamp>{CLOCK})\)?:?"),
    re.compile(rf"(?P<stamp>{CLOCK})\s+(?P<name>{NAME})(?<!\.)"),
)
_FROM_ZERO = re.compile(r"0?0:")


class HeadedTurns(LineFormat):
    suffixes = (".txt",)

    def fit(self, name: str, head: bytes) -> Fit:
        return Fit.BY_HEADINGS if _layout(opening_lines(head)) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        lines = opening_lines(head)
        return _Parser(_layout(lines) or _DISTINCT[0], lines, zone)


FORMAT = HeadedTurns()


def _layout(lines: list[str]) -> re.Pattern[str] | None:
    """The pattern of this file's headings, if it has any."""
    for pattern in (*_DISTINCT, *_LOOSE):
        found = {at: heading for at, line in enumerate(lines) if (heading := pattern.fullmatch(line))}
        first = min(found, default=None)
        if first is None or first > TITLE_LINES:
            continue
        turns = sum(after - at > 1 for at, after in pairwise([*found, len(lines)]))
        if turns * 2 <= len(found):
            continue  # a list of times, with no talk under them
        from_zero = _FROM_ZERO.match(found[first]["stamp"])
        if pattern in _DISTINCT and (turns > 1 or first == 0 or from_zero):
            return pattern
        if turns > 1 and from_zero:
            return pattern
    return None


class _Parser(TurnParser):
    def __init__(self, pattern: re.Pattern[str], opening: list[str], zone: tzinfo) -> None:
        self._pattern = pattern
        first = next((heading[0] for heading in map(self.heading, opening) if heading), None)
        above = takewhile(lambda line: not self.heading(line), opening)
        super().__init__(Timeline(first, zone), (line for line in above if not ends_sentence(line)))

    def heading(self, line: str) -> tuple[str, str | None] | None:
        heading = self._pattern.fullmatch(line)
        return (heading["stamp"], heading["name"].strip()) if heading else None
