"""Released ways to read transcripts, over the formats that replaced them."""

from collections.abc import Iterator
from datetime import tzinfo

from jarvis_fsm.system.encoding import detect_encoding, head_in_utf8
from jarvis_fsm.transcripts import opening
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.formats import json_document
from jarvis_fsm.transcripts.formats.subtitles import FORMAT, CueParser
from jarvis_fsm.transcripts.whole import numbered_entries, records_in


def are_cues(name: str, head: str) -> bool:
    return bool(FORMAT.fit(name, head.encode(errors="replace")))


class Cues(CueParser):
    @property
    def has_text(self) -> bool:
        return bool(self._text)

    def ends_cue(self, line: str) -> bool:
        return self.ends_block(line)

    def flush(self, *, before_timing: bool = False) -> list[Entry]:
        return self.close_block("00:00 --> 00:00" if before_timing else "")


def is_document(head: bytes) -> bool:
    return bool(json_document.FORMAT.fit("", head_in_utf8(head)))


def document_records(name: str, data: bytes) -> list[object]:
    return list(records_in(json_document.FORMAT, name, data))


def document_entries(
    name: str, records: list[object], zone: tzinfo, after: int = 0
) -> Iterator[tuple[int, Entry]]:
    return numbered_entries(json_document.FORMAT, name, records, zone, after)


def sniff_encoding(data: bytes) -> str | None:
    encoding = detect_encoding(data)
    return encoding if encoding.startswith("utf-16") else None


def opening_text(head: bytes) -> str:
    return opening.opening_text(head_in_utf8(head))
