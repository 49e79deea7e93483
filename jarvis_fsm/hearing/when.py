"""Which earlier talk a request names: a date, a day of the week, a period, an earlier meeting or the last few minutes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from jarvis_fsm.hearing.forms import Forms, Found, Slot
from jarvis_fsm.hearing.normal import GAPS, normalise
from jarvis_fsm.hearing.phrases import any_of, phrases, says, spelt_out
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.task_rules import LatelyRules, Period
from jarvis_fsm.model.values import WordList
from jarvis_fsm.model.week import monday_of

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
    when, found = next(_Reader(text, rules).namings(), (None, None))
    return when, (f"{text[: found.start]} {text[found.end :]}" if found else text)


def _take_lately(text: str, lately: LatelyRules) -> tuple[timedelta, str] | None:
    numbers = {normalise(word): value for word, value in lately.numbers.items()}
    words, hours, minutes = (phrases(each).forms for each in (lately.words, lately.hours, lately.minutes))
    pattern = (
        rf"(?:{any_of(words)}) ?(\d{{1,3}}|{any_of(numbers)})? ?"
        rf"(?:({any_of(hours)})|{any_of(minutes)})"
    )
    for match in re.finditer(pattern, text):
        if match[1] or (match[2] and match[2].isascii()):  # "the last hour", but not 「この分」
            count = numbers.get(match[1]) or float(match[1] or 1)
            return timedelta(minutes=count * (60 if match[2] else 1)), text.replace(match[0], " ")
    return None


class _Reader:
    """Finds the times in one request, and tells those of a meeting from those that are only its subject."""

    def __init__(self, text: str, rules: Rules) -> None:
        own = self._rules = rules.requests.when
        self._text, self._periods = text, (*own.periods, *rules.recall.periods)
        self._forms = Forms(
            {
                "year": Slot(digits="{4}"),
                "month": Slot(digits="{1,3}"),
                "day": Slot(digits="{1,3}"),
                "count": Slot(own.counts, digits="{1,3}"),
                "month_name": Slot(own.months),
                "weekday": Slot(own.weekdays),
                "ordinal": Slot(own.ordinals),
                "which_week": Slot(self._backs("week")),
                "which_month": Slot(self._backs("month")),
                "word": Slot(any_word=True),
                "meeting": Slot(dict.fromkeys(spelt_out(own.meetings), 0)),
            }
        )

    def namings(self) -> Iterator[tuple[When, Found]]:
        """The most exact first. Today comes last, since 「前回と比べて今日は」 is after the earlier meeting."""
        periods = list(self._named_periods())
        yield from self._dates()
        yield from self._weekdays()
        yield from self._counted_periods()
        yield from (naming for naming in periods if is_past(naming[0]))
        yield from self._earlier_meetings()
        yield from periods

    def _dates(self) -> Iterator[tuple[When, Found]]:
        for found in filter(self._is_of_a_meeting, self._find(self._rules.dates)):
            said = found.numbers.get
            month, day = said("month", said("month_name")), said("day", said("ordinal"))
            yield OnDate(month, day, said("year"), said("which_month")), found

    def _weekdays(self) -> Iterator[tuple[When, Found]]:
        past = list(self._find(self._rules.past_days_of_the_week))
        for found in (*past, *self._find(self._rules.days_of_the_week)):
            weekday, weeks_back = found.numbers.get("weekday"), found.numbers.get("which_week")
            if weekday and (weeks_back or found in past or self._is_of_a_meeting(found)):
                yield OnWeekday(weekday - 1, weeks_back), found

    def _counted_periods(self) -> Iterator[tuple[When, Found]]:
        own = self._rules
        for period in (
            Period(own.days_ago, "day", 1),
            Period(own.weeks_ago, "week", 1),
            Period(own.months_ago, "month", 1),
        ):
            for found in filter(self._is_of_a_meeting, self._find(period.words)):
                yield replace(period, back=found.numbers.get("count", 1)), found

    def _named_periods(self) -> Iterator[tuple[When, Found]]:
        """A day or a week counts wherever it stands. A month is more often a subject, as in "last month's sales"."""
        for period in self._periods:
            for start, end in phrases(period.words).spans(self._text):
                found = Found(start, end, {})
                if period.unit != "month" or self._is_of_a_meeting(found):
                    yield period, found

    def _earlier_meetings(self) -> Iterator[tuple[When, Found]]:
        own = self._rules
        for forms, count in ((own.meetings_ago, 1), (own.meeting_before_last, 2), (own.last_meeting, 1)):
            for found in self._find(forms):
                yield MeetingsBack(found.numbers.get("count") or count), found

    def _backs(self, unit: str) -> dict[str, int]:
        return {word: each.back for each in self._periods if each.unit == unit for word in each.words.words}

    def _find(self, forms: WordList) -> Iterator[Found]:
        own = self._rules
        found = self._forms.find(forms, self._text)
        return (each for each in found if not self._is_beside(each, own.never_after, own.never_before))

    def _is_of_a_meeting(self, found: Found) -> bool:
        own, text = self._rules, self._text
        if not text[: found.start].strip(GAPS) and not text[found.end :].strip(GAPS):
            return True
        if self._is_beside(found, own.meeting_after, own.meeting_before):
            return True
        return not self._is_beside(found, own.subject_after, own.subject_before) and any(
            not says(text[end : found.start] or text[found.end : start], own.plans)
            for start, end in phrases(own.talked).spans(text)
        )

    def _is_beside(self, found: Found, after: WordList, before: WordList) -> bool:
        """Whether it comes straight after one of `after`, or straight before one of `before`."""
        head, tail = self._text[: found.start].rstrip(), self._text[found.end :].lstrip()
        return self._forms.closes(after, head) or self._forms.opens(before, tail)
