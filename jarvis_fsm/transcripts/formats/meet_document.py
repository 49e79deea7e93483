"""Google Meet's transcript document, as text or Markdown: a time now and then, and `Name: words` on each line."""

import re
from datetime import tzinfo
from functools import cache
from typing import TYPE_CHECKING

from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.opening import TITLE_LINES, mostly, opening_lines
from jarvis_fsm.transcripts.speakers import split_speaker
from jarvis_fsm.transcripts.timeline import Timeline
from jarvis_fsm.transcripts.turns import TurnParser
from jarvis_fsm.transcripts.words import ends_sentence, is_among

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_TIME = re.compile(r"[#*\s]{0,9}(\d\d:\d\d:\d\d)\**(?:\s*\{#[^}]*\})?")


class MeetDocument(LineFormat):
    suffixes = (".txt", ".md")

    def fit(self, name: str, head: bytes) -> Fit:
        lines = opening_lines(head)
        if not any(map(_TIME.fullmatch, lines)):
            return Fit.NO
        talk = [line.replace("*", "") for line in lines[_talk_begins(lines) :] if not _TIME.fullmatch(line)]
        talk = [line for line in talk if not is_among("fixed_lines", line.lstrip("# ")) and line != "&nbsp;"]
        return Fit.BY_HEADINGS if mostly([split_speaker(line)[0] for line in talk]) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        return _Parser(opening_lines(head), zone)


FORMAT = MeetDocument()


def _talk_begins(lines: list[str]) -> int:
    """How many lines of title there are. They end at the first time, or at the first sentence that has a speaker."""
    for at, line in enumerate(lines[: TITLE_LINES + 1]):
        if _TIME.fullmatch(line) or (split_speaker(line.replace("*", ""))[0] and ends_sentence(line)):
            return at
    return 0


class _Parser(TurnParser):
    def __init__(self, opening: list[str], zone: tzinfo) -> None:
        first = next((time[1] for time in map(_TIME.fullmatch, opening) if time), None)
        above = opening[: _talk_begins(opening)]
        is_timed = first is not None and first.startswith("00:00")  # then nothing was said above it
        titles = (line for line in above if is_timed or not (ends_sentence(line) or split_speaker(line)[0]))
        super().__init__(Timeline(first, zone), titles)
        self._is_markdown = any(line.startswith(("# ", "##", "**")) for line in opening)

    def heading(self, line: str) -> tuple[str, str | None] | None:
        time = _TIME.fullmatch(line)
        return (time[1], None) if time else None

    def said(self, line: str) -> tuple[str | None, str]:
        return split_speaker(_without_markdown(line) if self._is_markdown else line)


def _without_markdown(line: str) -> str:
    parts = (part for block in _markdown().parse(line) for part in block.children or ())
    return "".join(part.content for part in parts).strip()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "emphasis", "escape", "entity", "link"])
