"""One line of a transcript: `{"ts": …, "text": …}` with optional `end` and `speaker`, whisper.cpp's text output, or plain text."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from jarvis_fsm.model.plain import from_plain
from jarvis_fsm.model.talk import LONGEST_LINE, YEARS, Opinion, Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text, well_formed

_LONGEST_RECORDING_SECONDS = 1000 * 3600
_SLASHED_TIMES = ("%Y/%m/%d %H:%M:%S.%f", "%Y/%m/%d %H:%M:%S", "%Y/%m/%d %H:%M")
_OFFSET = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,6}))?"
TIMING = re.compile(rf"{_OFFSET}\s*-->\s*{_OFFSET}")
_CONTROL = re.compile(r"\x1b\[[\d;]*[mK]|[\x00-\x08\x0e-\x1f]")  # whisper.cpp can print in colour
_WHISPER_LINE = re.compile(rf"\[{TIMING.pattern}\]\s*(?:\((?P<speaker>speaker \S+?)\))?(?P<text>.*)")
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

    def dated(self, began: datetime) -> "Entry":
        """`began` is when the recording did."""
        return (
            replace(self, start=began + self.offsets[0], end=began + self.offsets[1])
            if self.offsets
            else self
        )

    def utterance(self, now: datetime, source: str, origin: Origin) -> Utterance:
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
        )


def parse_line(line: str, zone: tzinfo) -> Entry | None:
    """None for a blank line. A time with no offset is in `zone`. Raises `JarvisError` for a bad line."""
    line = line.strip()
    if match := _WHISPER_LINE.match(line):
        text = match["text"].replace("[SPEAKER_TURN]", "").strip()
        return checked(Entry(text, speaker=match["speaker"], offsets=offsets_of(match)))
    if not line.startswith("{"):
        return checked(Entry(line))
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise JarvisError(Text("not valid JSON", "JSON として読めません")) from None
    return parse_record(record, zone)


def offsets_of(timing: re.Match[str]) -> tuple[timedelta, timedelta]:
    start, end = (
        timedelta(hours=int(hours or 0), minutes=int(minutes), seconds=float(f"{seconds}.{fraction or 0}"))
        for hours, minutes, seconds, fraction in (timing.groups()[:4], timing.groups()[4:8])
    )
    return start, max(start, end)


def parse_record(record: object, zone: tzinfo) -> Entry | None:
    if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
        raise JarvisError(Text("“text” is missing or not a string", "「text」がないか、文字列ではありません"))
    speaker = record.get("speaker")
    offsets = _recorded_offsets(record)
    return checked(
        Entry(
            well_formed(record["text"]).strip(),
            _time(record, "ts", zone),
            None if offsets else _time(record, "end", zone),
            None if speaker in (None, "") else well_formed(str(speaker))[:100],
            record.get("cut") is True,
            _opinions(record.get("opinions")),
            offsets,
        )
    )


def _recorded_offsets(record: dict[str, Any]) -> tuple[timedelta, timedelta] | None:
    """whisper.cpp counts milliseconds under `offsets`, and OpenAI's Whisper seconds under `start` and `end`."""
    match record:
        case {"ts": _}:
            return None
        case {"offsets": {"from": int(first) | float(first), "to": int(last) | float(last)}}:
            start, end = first / 1000, last / 1000
        case {"start": int(first) | float(first), "end": int(last) | float(last)}:
            start, end = first, last
        case {"timestamps": {"from": str(since), "to": str(until)}} if timing := TIMING.match(
            f"{since}-->{until}"
        ):
            return offsets_of(timing)
        case _:
            return None
    if not 0 <= start <= max(start, end) < _LONGEST_RECORDING_SECONDS:
        raise JarvisError(
            Text("its times are not offsets into a recording", "時刻が録音内の位置として読めません")
        )
    return timedelta(seconds=start), timedelta(seconds=max(start, end))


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


def checked(entry: Entry) -> Entry | None:
    if len(entry.text) > LONGEST_LINE:
        raise JarvisError(TOO_LONG)
    text = _CONTROL.sub("", entry.text).strip()
    return replace(entry, text=text) if text else None


def _time(record: dict[str, object], key: str, zone: tzinfo) -> datetime | None:
    value = record.get(key)
    if value in (None, ""):
        return None
    time = _parse_time(str(value).strip())
    if time is None or time.year not in YEARS:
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
