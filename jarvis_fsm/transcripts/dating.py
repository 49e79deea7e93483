"""Giving dates to entries that carry none, from the time at which the last of them ended."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from jarvis_fsm.transcripts.entry import Entry

# Lines at the same millisecond with the same words would be taken for one line stored twice.
APART = timedelta(milliseconds=2)


def just_ended(entries: Sequence[Entry], now: datetime) -> list[Entry]:
    """Date the entries that have offsets as if their recording had ended `now`. They keep their distances."""
    length = max((entry.offsets[1] for entry in entries if entry.offsets), default=timedelta())
    return [entry.dated(now - length) for entry in entries]


def written_by(entries: Sequence[Entry], end: datetime) -> list[Entry]:
    """Date every entry that has no date, in a file that was last written at `end`.

    A line with no time of any kind is put just before the next entry that had no date, so the file's order holds.
    """
    dated, latest = just_ended(entries, end), end
    for index in reversed(range(len(dated))):
        if not dated[index].has_date:
            dated[index] = replace(dated[index], start=latest, end=latest)
        if not entries[index].has_date:
            latest = (dated[index].start or latest) - APART
    return dated


def written_after(entries: Sequence[Entry], end: datetime, last: datetime | None) -> list[Entry]:
    """`written_by`, for the rest of a file whose line before was dated `last`.

    That line was dated when it was noticed, which may be after `end`. The rest must still come after it.
    """
    dated = written_by(entries, end)
    first = next((one.start for one, own in zip(dated, entries, strict=True) if not own.has_date), None)
    if first and last and first <= last:
        return written_by(entries, min(end + (last - first) + APART, datetime.now(UTC)))
    return dated
