"""A length of time, in words."""

import math
from datetime import timedelta

from jarvis_fsm.model.text import Text

_UNITS = (
    (86400, Text("day", "日")),
    (3600, Text("hour", "時間")),
    (60, Text("minute", "分")),
    (1, Text("second", "秒")),
)


def length_text(length: timedelta) -> Text:
    """Such as "1 hour 30 minutes". It is rounded up to a whole second, and is never nothing."""
    seconds, parts = max(1, math.ceil(length.total_seconds())), []
    for size, unit in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(Text(f"{count} {unit.en}{'s' * (count != 1)}", f"{count}{unit.ja}"))
    return Text(" ".join(part.en for part in parts), "".join(part.ja for part in parts))


def minutes_text(length: timedelta) -> Text:
    """The same to the nearest minute, unless that would be none."""
    return length_text(timedelta(minutes=round(length / timedelta(minutes=1))) or length)
