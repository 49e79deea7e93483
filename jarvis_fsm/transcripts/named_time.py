"""The date and time in a file's name, as recorders and meeting tools write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

_NAMED_TIME = re.compile(
    r"""
    (?P<utc_before>GMT|UTC)? (?<!\d)
    (?P<year>(?:19|20)\d\d)
    (?: [-_./年\ ] (?P<month>\d\d?) [-_./月\ ] (?P<day>\d\d?) (?: 日 | (?!\d) ) | (?P<packed_month>\d\d) (?P<packed_day>\d\d) )
    (?:
        (?: \ at\  | [-_.T\ ]{0,3} ) (?P<half_before>午前|午後)?
        (?P<hour>\d\d?(?=[-_.:h時]\d|時) | \d\d(?=\d\d))
        (?: [-_.:h時]? (?P<minute>\d\d) (?: [-_.:m分]? (?P<second>\d\d) )? | 時 )
        (?!\d) \ ? (?: (?P<half>AM|PM) (?![a-z]) )?
        \ ? (?P<utc>(?:GMT|UTC|Z\b) (?: (?P<sign>[-+]) (?P<offset_hours>\d\d?) (?: [:_]? (?P<offset_minutes>\d\d) )? )? )?
    )?
    (?!\d)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AFTERNOON, _MORNING = ("pm", "午後"), ("am", "午前")


def time_in_name(name: str, zone: tzinfo) -> datetime | None:
    """A date alone means its midnight. The year must come first, since 01-02-2026 could be either of two days."""
    for found in _NAMED_TIME.finditer(unicodedata.normalize("NFKC", name)):
        month, day = found["month"] or found["packed_month"], found["day"] or found["packed_day"]
        with suppress(ValueError):  # a number that only looks like a date
            return _with_time(datetime(int(found["year"]), int(month), int(day), tzinfo=zone), found)
    return None


def _with_time(midnight: datetime, found: re.Match[str]) -> datetime:
    if found["hour"] is None:
        return midnight
    hour, half = int(found["hour"]), (found["half"] or found["half_before"] or "").lower()
    hour = hour % 12 + 12 if half in _AFTERNOON else hour % 12 if half in _MORNING else hour
    try:
        zone = _zone(found) or midnight.tzinfo
        return midnight.replace(
            hour=hour, minute=int(found["minute"] or 0), second=int(found["second"] or 0), tzinfo=zone
        )
    except ValueError:  # a number that only looks like a time
        return midnight


def _zone(found: re.Match[str]) -> tzinfo | None:
    if found["sign"]:
        offset = timedelta(hours=int(found["offset_hours"]), minutes=int(found["offset_minutes"] or 0))
        return timezone(-offset if found["sign"] == "-" else offset)
    return UTC if found["utc"] or found["utc_before"] else None
