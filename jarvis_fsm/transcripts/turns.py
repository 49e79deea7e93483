"""The parser for layouts in which a heading gives the time of the lines below it."""

from abc import abstractmethod
from collections.abc import Iterable

from jarvis_fsm.transcripts.entry import Entry, checked
from jarvis_fsm.transcripts.format import LineParser
from jarvis_fsm.transcripts.timeline import Timeline
from jarvis_fsm.transcripts.words import is_among


class TurnParser(LineParser):
    """Gathers the lines under each heading, and gives an entry for each. Titles and a tool's own lines are dropped."""

    def __init__(self, timeline: Timeline, titles: Iterable[str]) -> None:
        self._timeline, self._titles = timeline, frozenset(titles)
        self._stamp: str | None = None
        self._speaker: str | None = None
        self._lines: list[str] = []

    @abstractmethod
    def heading(self, line: str) -> tuple[str, str | None] | None:
        """The time and the speaker, if the line is a heading."""

    def said(self, line: str) -> tuple[str | None, str]:
        """The speaker and the words of a line under a heading."""
        return self._speaker, line

    @property
    def pending(self) -> bool:
        return bool(self._stamp or self._lines)

    def ends_block(self, line: str) -> bool:
        return self.pending and self.heading(line) is not None

    def take(self, line: str) -> None:
        if heading := self.heading(line):
            self._stamp, self._speaker = heading
        elif (entry := checked(Entry(line))) and (self._stamp or line not in self._titles):
            self._lines.append(entry.text)

    def close_block(self, next_line: str) -> list[Entry]:
        stamp, said = self._stamp, [self.said(line) for line in self._lines]
        self._stamp, self._speaker, self._lines = None, None, []
        entries = (
            self._timeline.entry(stamp, speaker, text)
            for speaker, text in said
            if not is_among("fixed_lines", text)
        )
        return list(filter(None, entries))
