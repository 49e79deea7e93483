"""One utterance on each line: a JSON record, whisper.cpp's text output, or plain text. A file may mix them."""

import json
import re
from dataclasses import dataclass
from datetime import tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.transcripts.entry import TIMING, Entry, checked, offsets_of
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.json_record import parse_record

_WHISPER_LINE = re.compile(rf"\[{TIMING.pattern}\]\s*(?:\((?P<speaker>speaker \S+?)\))?(?P<text>.*)")


class OnePerLine(LineFormat):
    suffixes = (".jsonl", ".ndjson", ".txt", ".log", ".md")

    def fit(self, name: str, head: bytes) -> Fit:
        return Fit.LAST_RESORT

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        return _Parser(zone)


FORMAT = OnePerLine()


@dataclass(frozen=True)
class _Parser(LineParser):
    zone: tzinfo

    def take(self, line: str) -> Entry | None:
        return parse_line(line, self.zone)


def parse_line(line: str, zone: tzinfo) -> Entry | None:
    """The entry on a line, or None if it is blank. A time with no offset is in `zone`. Raises `JarvisError` for a bad line."""
    line = line.strip()
    if match := _WHISPER_LINE.match(line):
        text = match["text"].replace("[SPEAKER_TURN]", "").strip()
        return checked(Entry(text, speaker=match["speaker"], offsets=offsets_of(match)))
    if not line.startswith("{"):
        return checked(Entry(line))
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise JarvisError(Text("not valid JSON", "JSON として読めません"), ErrorCode.BAD_TRANSCRIPT) from None
    return parse_record(record, zone)
