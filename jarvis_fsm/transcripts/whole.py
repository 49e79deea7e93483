"""Turning the records of a format that is read whole into entries."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.encoding import refusing_bad_bytes
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.faults import Skips
from jarvis_fsm.transcripts.format import WholeFormat


def records_in(whole: WholeFormat, name: str, data: bytes) -> Sequence[object]:
    with refusing_bad_bytes(name):
        return whole.records(name, data)


def numbered_entries(
    whole: WholeFormat,
    name: str,
    records: Sequence[object],
    zone: tzinfo,
    after: int = 0,
    skips: Skips | None = None,
) -> Iterator[tuple[int, Entry]]:
    """Each entry past the first `after` records, with its record's number. A bad record is reported and skipped."""
    skips = skips or Skips()
    for number, record in enumerate(records[after:], after + 1):
        try:
            if entry := whole.entry(record, zone):
                skips.end_run()
                yield number, entry
        except JarvisError as error:
            skips.add(f"{name} #{number}", number, error)
