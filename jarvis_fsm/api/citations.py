"""The times in an answer, and the line of talk that each one cites."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from jarvis_fsm.core.history import History
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import LineStart

_TIME = re.compile(
    r"""
    (?:(?P<half>午前|午後)[ ]?)?
    (?<![\d+]) (?<!\d\.) (?<!\d[:：]) (?P<hour>\d{1,2})
    (?: [:：](?P<minute>\d\d) (?:[:：](?P<second>\d\d))? (?![:：]?\d)
      | 時(?P<spoken_minute>\d{1,2})分 (?:(?P<spoken_second>\d{1,2})秒)? )
    (?:[ \u202f]?(?P<letter>[ap])(?:m\b|\.m\.))?
""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE = r"""
    (?: (?<![\d:]) (?:\d{4}[-/年])? (?P<month>\d{1,2})[-/月](?P<day>\d{1,2}) (?![\d:時]) 日?
      | \b(?P<name>MONTH)\.?[ ](?P<day_after>\d{1,2})(?![\d:])(?:st|nd|rd|th)?
      | \b(?P<day_before>\d{1,2})(?:st|nd|rd|th)?[ ](?P<name_after>MONTH)\b )
    # What may stand between a date and its own time: a weekday, and a comma or a particle.
    (?P<leads_on> (?:[ ]?(?:\(\w{1,3}\)|[a-z]{3}\b|\w曜日?))? [ ,、のt]* (?:at[ ])? \Z )?
"""
_MINUTE = timedelta(minutes=1)
_AROUND_A_PASSAGE = timedelta(hours=1)  # it has one time, but its lines may run over midnight
_DAYS_AT_EACH_END = 8  # of a long span, such as from the last meeting to this one
_CLAIM_CHARACTERS = 80

MonthAndDay = tuple[int, int]


@dataclass(frozen=True, slots=True)
class CitedTime:
    start: int  # where it stands in the text
    end: int
    clock: time
    claim: str  # the words that lead up to it
    day: MonthAndDay | None  # the last that the text has named
    is_dated: bool  # that date stands right in front of it, so no other day will do


def has_a_time(text: str) -> bool:
    return bool(_TIME.search(text))


def _times_in(text: str, months: Mapping[str, int]) -> Iterator[CitedTime]:
    dates = re.compile(_DATE.replace("MONTH", "|".join(map(re.escape, months)) or "(?!)"), re.VERBOSE)
    day, claim, last_end = None, "", 0
    for found in _TIME.finditer(text):
        before, is_dated = unicodedata.normalize("NFKC", text[last_end : found.start()]).lower(), False
        for named in dates.finditer(before):
            day, is_dated = _month_and_day(named, months), named["leads_on"] is not None
        if _pairs(before):  # the end of a range shares the claim of its start
            claim = " ".join(before.split())[-_CLAIM_CHARACTERS:]
        last_end = found.end()
        if (clock := _clock(found)) is not None:
            yield CitedTime(*found.span(), clock, claim, day, is_dated)


def _clock(found: re.Match[str]) -> time | None:
    hour = int(found["hour"])
    if half := found["half"] or found["letter"]:
        hour = hour % 12 + 12 * (half.lower() in ("午後", "p"))
    minute, second = (int(found[part] or found[f"spoken_{part}"] or 0) for part in ("minute", "second"))
    try:
        return time(hour, minute, second)
    except ValueError:
        return None


def _month_and_day(found: re.Match[str], months: Mapping[str, int]) -> MonthAndDay:
    name = found["name"] or found["name_after"]
    month = months[name] if name else int(found["month"])
    return month, int(found["day"] or found["day_after"] or found["day_before"])


class TalkShown:
    """The talk that one fire's prompts held. Looking a time up reads a minute of an index for each of its days."""

    def __init__(self, history: History, fire: Fire, settings: Settings) -> None:
        self._history, self._settings = history, settings
        self._spans = [span for span in (fire.talk_shown, fire.covered) if span]
        self._recalled = {line_id for passage in fire.passages for line_id in passage.line_ids}
        around = (
            TimeSpan(passage.at - _AROUND_A_PASSAGE, passage.at + _AROUND_A_PASSAGE)
            for passage in fire.passages
            if passage.line_ids
        )
        self._days = sorted({day for span in (*self._spans, *around) for day in self._days_of(span)})

    def citations(self, text: str) -> Iterator[tuple[CitedTime, int]]:
        """Each time in the text that falls in this talk, with the id of its line."""
        for cited in _times_in(text, self._settings.rules.requests.when.months):
            if (line_id := self._line_cited(cited)) is not None:
                yield cited, line_id

    def _line_cited(self, cited: CitedTime) -> int | None:
        """None if nothing that the fire was shown was said then."""
        days = (day for day in self._days if not cited.is_dated or (day.month, day.day) == cited.day)
        minutes = [lines for day in days for lines in self._said_in_minute(day, cited.clock)]
        if not minutes:
            return None
        lines = minutes[0] if len(minutes) == 1 else max(minutes, key=lambda one: self._fit(one, cited))
        return next((line for line in lines if line.at.second >= cited.clock.second), lines[-1]).id

    def _days_of(self, span: TimeSpan) -> set[date]:
        first, last = self._settings.day_of(span.start), self._settings.day_of(span.end)
        steps = [timedelta(days) for days in range(min((last - first).days + 1, _DAYS_AT_EACH_END))]
        return {day for step in steps for day in (first + step, last - step)}

    def _said_in_minute(self, day: date, clock: time) -> list[list[LineStart]]:
        """For each track that has any."""
        start = datetime.combine(day, clock.replace(second=0), self._settings.zone)
        tracks: dict[int, list[LineStart]] = {}
        for line in filter(self._was_shown, self._history.line_starts(start, start + _MINUTE)):
            tracks.setdefault(line.track, []).append(line)
        return list(tracks.values())

    def _was_shown(self, line: LineStart) -> bool:
        return line.id in self._recalled or any(
            span.start <= line.at < span.end and span.has_track(line.track) for span in self._spans
        )

    def _fit(self, minute: Sequence[LineStart], cited: CitedTime) -> tuple[int, bool, datetime]:
        """Two meetings may both have a 10:23. The one with more of the claim's words wins, then the day named, then the later."""
        lines = filter(None, (self._history.line(line.id) for line in minute))
        said = " ".join(line.utterance.labelled for line in lines)
        day = self._settings.day_of(minute[0].at)
        return len(_pairs(said) & _pairs(cited.claim)), (day.month, day.day) == cited.day, minute[0].at


def _pairs(text: str) -> set[str]:
    """Each two letters that stand together, which compares Japanese without parting it into words."""
    return set(re.findall(r"(?=(\w\w))", unicodedata.normalize("NFKC", text).casefold()))
