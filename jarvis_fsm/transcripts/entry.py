"""What every transcript format is read into: one utterance, with as much of its time as the file gives."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE, Opinion, Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text, well_formed, without_controls

_OFFSET = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,6}))?"
TIMING = re.compile(rf"{_OFFSET}\s*-->\s*{_OFFSET}")
TOO_LONG = Text(f"longer than {LONGEST_LINE:,} characters", f"{LONGEST_LINE:,} 文字を超えています")


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    start: datetime | None = None
    end: datetime | None = None
    speaker: str | None = None
    cut: bool = False
    opinions: tuple[Opinion, ...] = ()
    offsets: tuple[timedelta, timedelta] | None = None  # its start and end in a recording that has no date

    @property
    def has_date(self) -> bool:
        return bool(self.start or self.end)

    def dated(self, began: datetime) -> "Entry":
        """Turn the offsets, if there are any, into times in a recording that started at `began`."""
        return (
            replace(self, start=began + self.offsets[0], end=began + self.offsets[1])
            if self.offsets
            else self
        )

    def utterance(self, now: datetime, source: str, origin: Origin) -> Utterance:
        """The entry as an utterance. One that has no date ends `now`."""
        if self.offsets and not self.start:
            return self.dated(now - self.offsets[1]).utterance(now, source, origin)
        start = self.start or self.end or now
        return Utterance(
            self.text,
            start,
            max(start, self.end or start),
            well_formed(source),
            origin,
            self.speaker,
            self.cut,
            self.opinions,
            mid_sentence=self.cut and self.offsets is not None,
        )


def offsets_of(timing: re.Match[str]) -> tuple[timedelta, timedelta]:
    """The start and end in a match of `TIMING`."""
    start, end = (
        timedelta(hours=int(hours or 0), minutes=int(minutes), seconds=float(f"{seconds}.{fraction or 0}"))
        for hours, minutes, seconds, fraction in (timing.groups()[:4], timing.groups()[4:8])
    )
    return start, max(start, end)


def checked(entry: Entry) -> Entry | None:
    """The entry without control codes, or None if no text is left. Raises `JarvisError` if it is too long."""
    if len(entry.text) > LONGEST_LINE:
        raise JarvisError(TOO_LONG, ErrorCode.TOO_LARGE)
    text, speaker = without_controls(entry.text).strip(), without_controls(entry.speaker or "")
    return replace(entry, text=text, speaker=speaker or None) if text else None
