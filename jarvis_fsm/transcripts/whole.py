"""Turning the records of a format that is read whole into entries."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.format import WholeFormat
from jarvis_fsm.transcripts.lines import report_skipped


def numbered_entries(
    whole: WholeFormat, name: str, records: Sequence[object], zone: tzinfo, after: int = 0
) -> Iterator[tuple[int, Entry]]:
    """Each entry past the first `after` records, with its record's number. A bad record is reported and skipped."""
    for number, record in enumerate(records[after:], after + 1):
        try:
            if entry := whole.entry(record, zone):
                yield number, entry
        except JarvisError as error:
            report_skipped(f"{name} #{number}", error)
