"""One line of a transcript: `{"ts": …, "text": …}` with optional `end` and `speaker`, or plain text."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from typing import Any

from jarvis_fsm.model.plain import from_plain
from jarvis_fsm.model.talk import LONGEST_LINE, Opinion, Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text, well_formed

_YEARS = range(1971, 2200)
_SLASHED_TIMES = ("%Y/%m/%d %H:%M:%S.%f", "%Y/%m/%d %H:%M:%S", "%Y/%m/%d %H:%M")
TOO_LONG = Text(f"longer than {LONGEST_LINE:,} characters", f"{LONGEST_LINE:,} 文字を超えています")


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    start: datetime | None = None
    end: datetime | None = None
    speaker: str | None = None
    cut: bool = False
    opinions: tuple[Opinion, ...] = ()

    def utterance(self, now: datetime, source: str, origin: Origin) -> Utterance:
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
        )


def parse_line(line: str, zone: tzinfo) -> Entry | None:
    """None for a blank line. A time with no offset is in `zone`. Raises `JarvisError` for a bad line."""
    line = line.strip()
    if not line.startswith("{"):
        return _checked(Entry(line))
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise JarvisError(Text("not valid JSON", "JSON として読めません")) from None
    if not isinstance(record.get("text"), str):
        raise JarvisError(Text("“text” is missing or not a string", "「text」がないか、文字列ではありません"))
    speaker = record.get("speaker")
    return _checked(
        Entry(
            well_formed(record["text"]).strip(),
            _time(record, "ts", zone),
            _time(record, "end", zone),
            None if speaker in (None, "") else well_formed(str(speaker))[:100],
            record.get("cut") is True,
            _opinions(record.get("opinions")),
        )
    )


def _opinions(value: Any) -> tuple[Opinion, ...]:
    """Jarvis's own transcripts carry these, so that a replay reaches the same verdicts. Another tool's field of that name is ignored."""
    try:
        opinions = [from_plain(Opinion, item) for item in value or ()]
    except (AttributeError, TypeError, ValueError, OverflowError):
        return ()
    return tuple(
        replace(
            one,
            spelling=well_formed(one.spelling),
            retold=well_formed(one.retold)[:LONGEST_LINE],
            mode=well_formed(one.mode),
        )
        for one in opinions
    )


def _checked(entry: Entry) -> Entry | None:
    if len(entry.text) > LONGEST_LINE:
        raise JarvisError(TOO_LONG)
    return entry if entry.text else None


def _time(record: dict[str, object], key: str, zone: tzinfo) -> datetime | None:
    value = record.get(key)
    if value in (None, ""):
        return None
    time = _parse_time(str(value).strip())
    if time is None or time.year not in _YEARS:
        shown = json.dumps(value)[:40]
        raise JarvisError(
            Text(
                f"“{key}” is {shown}, not a time such as 2026-05-05T10:00:00+09:00",
                f"「{key}」が {shown} です。2026-05-05T10:00:00+09:00 の形で書いてください",
            )
        )
    return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC)


def _parse_time(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(float(text), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for pattern in _SLASHED_TIMES:
        with suppress(ValueError):
            return datetime.strptime(text, pattern)  # noqa: DTZ007 - the caller adds the zone
    return None
