"""Which earlier talk a request names: a date, a day of the week, a period, an earlier meeting or the last few minutes."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import any_of, phrases, spelt_out
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.task_rules import LatelyRules, Period
from jarvis_fsm.model.values import WordList
from jarvis_fsm.model.week import monday_of

DATE_SLASH = "\u2044"  # stands for the / of 12/17, which the normal form would turn into a space

_DIGITS = "0-9〇一二三四五六七八九十"
_SLOT = re.compile(r"\{(\w+)\}")
_EDGE = rf"(?!(?<=[a-z0-9])[a-z0-9]|(?<=[{_DIGITS}百千{DATE_SLASH}])[{_DIGITS}{DATE_SLASH}])"
_LONGEST_WAIT_MONTHS = 8 * 12  # between one 29 February and the next


@dataclass(frozen=True, slots=True)
class OnDate:
    """What is None was not said. With no day, it is the whole month."""

    month: int | None
    day: int | None
    year: int | None = None
    months_back: int | None = None  # 1 in 「先月の17日」


@dataclass(frozen=True, slots=True)
class OnWeekday:
    weekday: int  # 0 is Monday
    weeks_back: int | None = None  # None for the latest such day before today


@dataclass(frozen=True, slots=True)
class MeetingsBack:
    count: int  # 1 is the meeting before the present one


When = Period | timedelta | OnDate | OnWeekday | MeetingsBack


def days_of(when: When, today: date) -> tuple[date, date] | None:
    """The first day, and the day after the last. None if `when` is not a matter of days, or there is no such date."""
    match when:
        case Period(unit="month"):
            return _month(today, when.back), _month(today, when.back - 1)
        case Period(unit="week"):
            return _days(monday_of(today) - timedelta(weeks=when.back), 7)
        case Period():
            return _days(today - timedelta(when.back))
        case OnWeekday(weekday, int(weeks_back)):
            return _days(monday_of(today) + timedelta(weekday, weeks=-weeks_back))
        case OnWeekday(weekday):
            return _days(today - timedelta((today.weekday() - weekday) % 7 or 7))
        case OnDate():
            return _days_of_date(when, today)
    return None


def _days_of_date(when: OnDate, today: date) -> tuple[date, date] | None:
    if when.year is not None:
        backs = [(today.year - when.year) * 12 + today.month - (when.month or 1)]
    else:
        backs = list(range(_LONGEST_WAIT_MONTHS + 1)) if when.months_back is None else [when.months_back]
    for back in backs:
        try:
            first = _month(today, back).replace(day=1 if when.day is None else when.day)
            days = _days(first) if when.day else (first, _month(today, back - 1))
        except (ValueError, OverflowError):
            continue
        if when.month in (None, first.month) and (first <= today or len(backs) == 1):
            return days
    return None


def _days(first: date, count: int = 1) -> tuple[date, date]:
    return first, first + timedelta(count)


def _month(today: date, back: int) -> date:
    """The first day of the month that is `back` months before today's."""
    year, month = divmod(today.year * 12 + today.month - 1 - back, 12)
    return date(year, month + 1, 1)


def is_past(when: When | None) -> bool:
    """Whether `when` is anything but the day, week or month that is under way."""
    return when is not None and not (isinstance(when, Period) and when.back == 0)


def take_when(text: str, rules: Rules) -> tuple[When | None, str]:
    """The talk that normalised `text` names, and the text without those words. The most exact naming wins."""
    if lately := _take_lately(text, rules.recall.lately):
        return lately
    for named in _Reader(text, rules).namings():
        return named.when, f"{text[: named.start]} {text[named.end :]}"
    return None, text


def _take_lately(text: str, lately: LatelyRules) -> tuple[timedelta, str] | None:
    numbers = {normalise(word): value for word, value in lately.numbers.items()}
    pattern = (
        rf"(?:{any_of(lately.words.words)}) ?(\d{{1,3}}|{any_of(numbers)})? ?"
        rf"(?:({any_of(lately.hours.words)})|{any_of(lately.minutes.words)})"
    )
    for match in re.finditer(pattern, text):
        if match[1] or (match[2] and match[2].isascii()):  # "the last hour", but not 「この分」
            count = numbers.get(match[1]) or float(match[1] or 1)
            return timedelta(minutes=count * (60 if match[2] else 1)), text.replace(match[0], " ")
    return None


@dataclass(frozen=True, slots=True)
class _Naming:
    when: When
    start: int
    end: int


class _Reader:
    """Finds the times in one request, and tells those of a meeting from those that are only its subject."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._text, self._rules = text, rules.requests.when
        own = self._rules
        self._periods = (*own.periods, *rules.recall.periods)
        self._named: dict[str, Mapping[str, int]] = {
            slot: {normalise(word): value for word, value in words.items()}
            for slot, words in {
                "month_name": own.months,
                "weekday": own.weekdays,
                "ordinal": own.ordinals,
                "count": own.counts,
                "which_week": self._backs("week"),
                "which_month": self._backs("month"),
            }.items()
        }
        number, named = f"[{_DIGITS}]{{1,3}}", {slot: any_of(words) for slot, words in self._named.items()}
        self._slots = tuple(
            (
                named
                | {
                    "year": f"[{_DIGITS}]{{4}}",
                    "month": number,
                    "day": number,
                    "count": f"{number}|{named['count']}",
                    "meeting": any_of(spelt_out(own.meetings)),
                }
            ).items()
        )

    def _backs(self, unit: str) -> dict[str, int]:
        return {word: each.back for each in self._periods if each.unit == unit for word in each.words.words}

    def namings(self) -> Iterator[_Naming]:
        """The most exact first."""
        own = self._rules
        for said, start, end in self._find(own.dates):
            month, day = said.get("month", said.get("month_name")), said.get("day", said.get("ordinal"))
            if self._is_of_a_meeting(start, end):
                yield _Naming(OnDate(month, day, said.get("year"), said.get("which_month")), start, end)
        for said, start, end in self._find(own.past_days_of_the_week, own.days_of_the_week):
            surely_past = said.get("which_week") or (said, start, end) in self._find(
                own.past_days_of_the_week
            )
            if "weekday" in said and (surely_past or self._is_of_a_meeting(start, end)):
                yield _Naming(OnWeekday(said["weekday"] - 1, said.get("which_week")), start, end)
        units: dict[Literal["day", "week", "month"], WordList]
        units = {"day": own.days_ago, "week": own.weeks_ago, "month": own.months_ago}
        for unit, forms in units.items():
            for said, start, end in self._find(forms):
                if self._is_of_a_meeting(start, end):
                    yield _Naming(Period(forms, unit, said.get("count", 1)), start, end)
        periods = sorted(self._named_periods(), key=lambda named: not is_past(named.when))
        yield from (named for named in periods if is_past(named.when))
        for forms, count in ((own.meetings_ago, 1), (own.meeting_before_last, 2), (own.last_meeting, 1)):
            for said, start, end in self._find(forms):
                yield _Naming(MeetingsBack(said.get("count") or count), start, end)
        yield from periods

    def _named_periods(self) -> Iterator[_Naming]:
        """A day or a week counts wherever it stands. A month is more often a subject, as in "last month's sales"."""
        for period in self._periods:
            for start, end in phrases(period.words).spans(self._text):
                if period.unit != "month" or self._is_of_a_meeting(start, end):
                    yield _Naming(period, start, end)

    def _find(self, *lists: WordList) -> Iterator[tuple[dict[str, int], int, int]]:
        """The numbers in each phrase of these forms, and its place. A part of a longer phrase does not count."""
        found = [
            (match, slots)
            for forms in lists
            for pattern, slots in _patterns(forms, self._slots)
            for match in pattern.finditer(self._text)
        ]
        found.sort(key=lambda item: (item[0].start(), -item[0].end()))
        reached = 0
        for match, slots in found:
            start, end = match.span()
            if start >= reached and not self._is_ruled_out(start, end):
                said = zip(slots, match.groups(), strict=True)
                yield {slot: self._value(slot, word) for slot, word in said if slot != "meeting"}, start, end
            reached = max(reached, end)

    def _value(self, slot: str, word: str) -> int:
        return self._named.get(slot, {})[word] if word in self._named.get(slot, {}) else _number(word)

    def _is_ruled_out(self, start: int, end: int) -> bool:
        own, before, after = self._rules, self._text[:start].rstrip(), self._text[end:].lstrip()
        return bool(phrases(own.never_after).ending(before) or self._opens(after, own.never_before))

    def _is_of_a_meeting(self, start: int, end: int) -> bool:
        own, before, after = self._rules, self._text[:start].rstrip(), self._text[end:].lstrip()
        if self._opens(after, own.meeting_before) or self._closes(before, own.meeting_after):
            return True
        if self._closes(before, own.subject_after) or self._opens(after, own.subject_before):
            return False
        return any(
            not phrases(own.plans).within(self._text[verb_end:start] or self._text[end:verb_start])
            for verb_start, verb_end in phrases(own.talked).spans(self._text)
        )

    def _opens(self, text: str, forms: WordList) -> bool:
        return any(pattern.match(text) for pattern, _ in _patterns(forms, self._slots))

    def _closes(self, text: str, forms: WordList) -> bool:
        matches = (match for pattern, _ in _patterns(forms, self._slots) for match in pattern.finditer(text))
        return any(match.end() == len(text) for match in matches)


@lru_cache(maxsize=64)
def _patterns(forms: WordList, slots: tuple[tuple[str, str], ...]) -> list[tuple[re.Pattern[str], list[str]]]:
    """A pattern for each form, with the slots that its groups fill. A form with an unknown slot matches nothing."""
    fillers, patterns = dict(slots), []
    for form in spelt_out(forms):
        pieces = _SLOT.split(form.replace("/", DATE_SLASH))
        parts = [
            f"({fillers.get(piece, '(?!)')})" if index % 2 else re.escape(normalise(piece).strip())
            for index, piece in enumerate(pieces)
        ]
        patterns.append((re.compile(_EDGE + " ?".join(filter(None, parts)) + _EDGE), pieces[1::2]))
    return patterns


def _number(word: str) -> int:
    """17, 十七 and 一七 are all 17."""
    tens, ten, ones = word.rpartition("十")
    if ten:
        return 10 * (_number(tens) or 1) + _number(ones)
    return int("".join(str(int(unicodedata.numeric(digit))) for digit in word) or 0)
