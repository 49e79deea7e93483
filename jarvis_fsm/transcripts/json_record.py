"""One utterance as JSON: `{"ts": …, "text": …}` with optional `end` and `speaker`, or a segment as Whisper writes it."""

import json
import math
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

import msgspec

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE, YEARS, Opinion
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.transcripts.entry import TIMING, Entry, checked, offsets_of

_LONGEST_RECORDING_SECONDS = 1000 * 3600
_LEAST_MILLISECONDS = 1e11  # 1973 in milliseconds, and the year 5138 in seconds
_SLASHED_TIMES = ("%Y/%m/%d %H:%M:%S.%f", "%Y/%m/%d %H:%M:%S", "%Y/%m/%d %H:%M")


def parse_record(record: object, zone: tzinfo) -> Entry | None:
    """The entry in a decoded JSON value, or None if its text is blank. Raises `JarvisError` for a bad record."""
    if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
        raise JarvisError(
            Text("“text” is missing or not a string", "「text」がないか、文字列ではありません"),
            ErrorCode.BAD_TRANSCRIPT,
        )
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
    """A record's start and end within its recording, if it gives those and no date.

    whisper.cpp counts milliseconds under `offsets`, and OpenAI's Whisper seconds under `start` and `end`.
    Hugging Face gives seconds as a pair, whose end is null if the sound stopped in the middle of a word.
    """
    match record:
        case {"ts": _}:
            return None
        case {"offsets": {"from": int() | float() | str() as first, "to": int() | float() | str() as last}}:
            start, end = _seconds(first) / 1000, _seconds(last) / 1000
        case {"start": int(first) | float(first), "end": int(last) | float(last)}:
            start, end = first, last
        case {"timestamp": [None, _]}:
            return None
        case {"timestamp": [began, ended]}:
            start, end = _seconds(began), _seconds(ended or began)
        case {"timestamps": {"from": str(since), "to": str(to)}} if timing := TIMING.match(f"{since}-->{to}"):
            return offsets_of(timing)
        case _:
            return None
    if not 0 <= start <= max(start, end) < _LONGEST_RECORDING_SECONDS:
        raise JarvisError(
            Text("its times are not offsets into a recording", "時刻が録音内の位置として読めません"),
            ErrorCode.BAD_TRANSCRIPT,
        )
    return timedelta(seconds=start), timedelta(seconds=max(start, end))


def _seconds(value: object) -> float:
    """A number, quoted or not. Anything else is NaN, which is no offset."""
    try:
        return msgspec.convert(value, float, strict=False)
    except msgspec.ValidationError:
        return math.nan


def _opinions(value: Any) -> tuple[Opinion, ...]:
    """The scores for the name that Jarvis's own transcripts carry, so that a replay reaches the same verdicts.

    Another tool's field of the same name is ignored.
    """
    try:
        opinions = msgspec.convert(value or (), tuple[Opinion, ...], strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return ()
    return tuple(
        replace(
            one,
            spelling=well_formed(one.spelling),
            retold=well_formed(one.retold)[:LONGEST_LINE],
            mode=well_formed(one.mode),
            keyword=well_formed(one.keyword),
        )
        for one in opinions
    )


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
            ),
            ErrorCode.BAD_TRANSCRIPT,
        )
    return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC)


def _parse_time(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        epoch = float(text)
        return datetime.fromtimestamp(epoch / 1000 if epoch >= _LEAST_MILLISECONDS else epoch, UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for pattern in _SLASHED_TIMES:
        with suppress(ValueError):
            return datetime.strptime(text, pattern)  # noqa: DTZ007 - the caller adds the zone
    return None
