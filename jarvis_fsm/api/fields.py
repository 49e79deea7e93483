"""The types of the fields of queries and actions. Each knows how to say what it wants, in both languages."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import LONGEST_NAME, TranscriptFormat
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.talk import LONGEST_LINE, YEARS
from jarvis_fsm.model.text import JarvisError, Text, well_formed, without_controls

_LARGEST_NUMBER = 10**9
_LARGEST_COUNT = 10**15
_MOST_TASK_IDS = 1000
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class MustBe:
    """What a field takes, as the end of the sentence "“name” must be …"."""

    en: str
    ja: str
    from_string: Callable[[str], object] = str  # runs before msgspec's check, and may raise `ValueError`


def read_field(key: str, value: object, kind: Any, *, strict: bool = True) -> Any:
    """`value` as a `kind`, or a refusal that names `key`. Unless `strict`, a string may stand for a number."""
    wanted = _wanted(kind)
    try:
        return msgspec.convert(
            wanted.from_string(value) if isinstance(value, str) else value, kind, strict=strict
        )
    except (ValueError, msgspec.ValidationError):
        raise bad_field(key, kind) from None


def bad_field(key: str, kind: Any) -> JarvisError:
    wanted = _wanted(kind)
    return JarvisError(
        Text(f"“{key}” must be {wanted.en}.", f"「{key}」には{wanted.ja}を指定してください。"),
        ErrorCode.BAD_INPUT,
    )


def _wanted(kind: Any) -> MustBe:
    """The `MustBe` of one of the types below, or of that type `| None`."""
    parts = (part for member in (kind, *get_args(kind)) for part in get_args(member))
    return next(part for part in parts if isinstance(part, MustBe))


def _words(text: str) -> str:
    return without_controls(well_formed(text)).strip()


def clean_name(text: str) -> str:
    """One line, with no control codes."""
    return " ".join(_CONTROL.sub(" ", well_formed(text)).split())


def _meeting(text: str) -> int | str:
    text = unicodedata.normalize("NFKC", text).strip().lower()
    return int(text) if text.isdecimal() else text


def _instant(text: str) -> datetime:
    """Reads any ISO 8601 time with an offset. msgspec alone would take only the forms of RFC 3339."""
    instant = datetime.fromisoformat(text)
    if instant.tzinfo is None or instant.year not in YEARS:
        raise ValueError(text)
    return instant


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    if day.year in (date.min.year, date.max.year):  # its midnights may be beyond the calendar
        raise ValueError(text)
    return day


Words = Annotated[
    str,
    Meta(min_length=1, max_length=LONGEST_LINE),
    MustBe(f"a text of 1 to {LONGEST_LINE:,} characters", f" 1〜{LONGEST_LINE:,} 文字のテキスト", _words),
]
String = Annotated[str, MustBe("a text", "テキスト", well_formed)]
Number = Annotated[
    int,
    Meta(ge=0, le=_LARGEST_NUMBER),
    MustBe(f"a whole number from 0 to {_LARGEST_NUMBER:,}", f" 0〜{_LARGEST_NUMBER:,} の整数"),
]
Count = Annotated[int, Meta(ge=0, lt=_LARGEST_COUNT), MustBe("a whole number", "整数")]
Flag = Annotated[bool, MustBe("true or false", " true か false ")]
ModeName = Annotated[Mode, MustBe(f"one of {', '.join(Mode)}", f" {', '.join(Mode)} のどれか")]
Instant = Annotated[
    datetime,
    MustBe("a time such as 2026-05-05T10:00:00+09:00", " 2026-05-05T10:00:00+09:00 の形の時刻", _instant),
]
Day = Annotated[date, MustBe("a date such as 2026-05-05", " 2026-05-05 の形の日付", _day)]
Name = Annotated[
    str,
    Meta(min_length=1, max_length=LONGEST_NAME),
    MustBe(f"a name of 1 to {LONGEST_NAME} characters", f" 1〜{LONGEST_NAME} 文字の名前", clean_name),
]
Title = Annotated[
    str,
    Meta(max_length=LONGEST_NAME),
    MustBe(f"a text of at most {LONGEST_NAME} characters", f" {LONGEST_NAME} 文字以内のテキスト", clean_name),
]
WhichMeeting = Annotated[
    Annotated[int, Meta(ge=0, lt=_LARGEST_COUNT)] | Literal["last"],
    MustBe("a meeting's id, or last", "会議の ID か last ", _meeting),
]
TaskIds = Annotated[
    list[Annotated[str, Meta(pattern=r"^[0-9]{1,15}-[0-9]{1,6}\Z")]],
    Meta(min_length=1, max_length=_MOST_TASK_IDS),
    MustBe(
        f"a list of 1 to {_MOST_TASK_IDS:,} task ids, such as 3-1",
        f" 3-1 の形のタスク ID を 1〜{_MOST_TASK_IDS:,} 個",
    ),
]
Cursor = Annotated[
    str, Meta(pattern=r"^[0-9]{1,18}\Z"), MustBe("the “next” of an earlier reply", "前の応答の「next」")
]
Within = Annotated[Literal["day", "meeting"], MustBe("day or meeting", " day か meeting ")]
Format = Annotated[
    TranscriptFormat,
    MustBe(f"one of {', '.join(TranscriptFormat)}", f" {', '.join(TranscriptFormat)} のどれか", str.lower),
]
