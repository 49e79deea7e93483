"""Times as text transcripts write them: when a line began, on the wall clock or in a recording."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.transcripts.dating import APART
from jarvis_fsm.transcripts.entry import Entry, checked

CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?"
DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
STAMP = rf"(?:{DATE}(?:,?\s|T))?(?:午[前後]\s?)?{CLOCK}(?:\s?[AaPp][Mm]\b)?"
_YEAR_FIRST = re.compile(r"(\d{4})\D(\d+)\D(\d+)")
_HOUR, _HALF_DAY, _DAY = timedelta(hours=1), timedelta(hours=12), timedelta(days=1)


class Timeline:
    """Gives a file's lines their times, in order, even where several share one stamp.

    A date counts only if its year comes first, since 01/02/2026 could be either of two days.
    """

    def __init__(self, first_stamp: str | None, zone: tzinfo) -> None:
        first = time_in(first_stamp) if first_stamp else timedelta()
        self._origin = first if first >= _HOUR else timedelta()  # so late a start is a time of day
        self._zone = zone
        self._stamp, self._repeats = "", 0

    def entry(self, stamp: str | None, speaker: str | None, text: str) -> Entry | None:
        if not stamp:
            return checked(Entry(text, speaker=speaker))
        self._stamp, self._repeats = stamp, self._repeats + 1 if stamp == self._stamp else 0
        time = time_in(stamp) + self._repeats * APART
        if date := _YEAR_FIRST.match(stamp):
            return checked(Entry(text, (self._midnight(date) + time).astimezone(UTC), speaker=speaker))
        offset = time - self._origin
        offset = offset + _DAY if offset < -_HOUR else max(offset, timedelta())  # past midnight
        return checked(Entry(text, speaker=speaker, offsets=(offset, offset)))

    def _midnight(self, date: re.Match[str]) -> datetime:
        year, month, day = map(int, date.groups())
        try:
            return datetime(year if year in YEARS else 0, month, day, tzinfo=self._zone)
        except ValueError:
            raise JarvisError(
                Text(f"{date[0]} is not a date", f"{date[0]} は日付として読めません"),
                ErrorCode.BAD_TRANSCRIPT,
            ) from None


def time_in(stamp: str) -> timedelta:
    """The time in a match of `STAMP`. Two numbers are minutes and seconds, unless a date, AM or PM is with them."""
    clock = re.findall(CLOCK, stamp)[0]
    parts = [float(part) for part in clock.replace(",", ".").split(":")]
    hours, minutes, seconds = [0, *parts][-3:] if clock == stamp else [*parts, 0][:3]
    time = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    if re.search("(?i)pm|午後", stamp):
        return time % _HALF_DAY + _HALF_DAY
    return time % _HALF_DAY if re.search("(?i)am|午前", stamp) else time
