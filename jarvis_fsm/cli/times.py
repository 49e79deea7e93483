"""Times as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import typer

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.system.terminal import tr

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_AMOUNT = r"(\d{1,4}(?:\.\d+)?) ?([smhd])"
_DAYS_BACK = {"today": 0, "yesterday": 1}


def parse_duration(text: str) -> timedelta:
    text = _plain(text)
    if not re.fullmatch(f"(?:{_AMOUNT})+", text):
        raise typer.BadParameter(
            tr("Give a length such as 90s, 10m, 1h30m or 2d.", "90s、10m、1h30m、2d の形で指定してください。")
        )
    return timedelta(
        seconds=sum(float(number) * _UNIT_SECONDS[unit] for number, unit in re.findall(_AMOUNT, text))
    )


def parse_day(text: str, settings: Settings) -> date:
    text = _plain(text)
    if text in _DAYS_BACK:
        return settings.day_of(datetime.now(UTC)) - timedelta(_DAYS_BACK[text])
    with suppress(ValueError):
        if (match := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)", text)) and int(match[1]) in YEARS:
            return date(*map(int, match.groups()))
    raise typer.BadParameter(
        tr(
            "Give a day such as 2026-05-05, today or yesterday.",
            "2026-05-05、today、yesterday の形で指定してください。",
        )
    )


def parse_time(text: str, settings: Settings, day: date) -> datetime:
    """Reads a time such as 10:00 or 2026-05-05 10:00. One with no date is on `day`, and a day alone means its start."""
    with suppress(typer.BadParameter):
        return settings.span_of(parse_day(text, settings))[0]
    text = _plain(text).upper()
    with suppress(ValueError):
        if match := re.fullmatch(r"(?:(\S+) +)?(\d\d?):(\d\d)(?::(\d\d))?", text):
            clock = time(int(match[2]), int(match[3]), int(match[4] or 0))
            return datetime.combine(parse_day(match[1], settings) if match[1] else day, clock, settings.zone)
        if (instant := datetime.fromisoformat(text)).year in YEARS:
            return instant if instant.tzinfo else instant.replace(tzinfo=settings.zone)
    raise typer.BadParameter(
        tr(
            "Give a time such as 10:00, 2026-05-05 10:00 or yesterday.",
            "10:00、2026-05-05 10:00、yesterday の形で指定してください。",
        )
    )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
