"""The words of a deadline, and the day that they mean."""

import re
from calendar import monthrange
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta

from jarvis_fsm.hearing.forms import Forms, Found, Slot
from jarvis_fsm.hearing.phrases import any_of, spelt_out
from jarvis_fsm.hearing.request import normalise_keeping_numbers
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList
from jarvis_fsm.model.week import monday_of

_MOST_WORDS = 14  # in one deadline
_MONTHS_OVERDUE = 2  # a date this little before the meeting's month has passed, and is not next year's
_NUMERIC_DATE = r"\d[/／-]\d|\d ?[月日時週]"


class Deadlines:
    def __init__(self, rules: Rules) -> None:
        own, when = self._own, self._when = rules.todos.deadlines, rules.requests.when
        times = whole_words(*spelt_out(own.words), *when.months, *when.weekdays)
        before, after = whole_words(*spelt_out(own.before)), whole_words(*spelt_out(own.after))
        word = rf"(?>{times}|{whole_words(*spelt_out(own.joiners))}|\d+|[(（]\w{{1,3}}[)）])"
        run = rf"{word}(?:[ /／:.,~〜-]{{0,2}}{word}){{0,{_MOST_WORDS}}}"
        self._time = re.compile(f"{times}|{_NUMERIC_DATE}|\\d(?:st|nd|rd|th)\\b", re.IGNORECASE)
        self._whole = re.compile(rf"[~〜～]?{run}|(?:{before}) .+|.+(?:{after})", re.IGNORECASE)
        self._by_event = re.compile(rf"\D+{after}")  # 「リリースまで」, but not 「300万円まで」
        self._inside = re.compile(rf"(?:{before}) {run}|(?![のにを]){run}(?:{after})", re.IGNORECASE)
        self._forms = Forms(
            {
                "year": Slot(digits="{4}"),
                "month": Slot(digits="{1,3}"),
                "day": Slot(digits="{1,3}"),
                "month_name": Slot(when.months),
                "weekday": Slot(when.weekdays),
                "ordinal": Slot(when.ordinals),
                "which_day": Slot(own.days_ahead),
                "which_week": Slot(own.weeks_ahead),
                "which_month": Slot(own.months_ahead),
            }
        )

    def is_one(self, words: str) -> bool:
        """Whether these words are a deadline and nothing else."""
        return bool(
            self._whole.fullmatch(words) and (self._time.search(words) or self._by_event.fullmatch(words))
        )

    def inside(self, sentence: str) -> str:
        """The deadline in "send it by Friday" or 「金曜までに送る」, or the empty string."""
        return next(
            (found[0] for found in self._inside.finditer(sentence) if self._time.search(found[0])), ""
        )

    def day_of(self, words: str, said_on: date) -> date | None:
        """None unless the words name one day."""
        text = normalise_keeping_numbers(words)
        if not any(self._forms.find(self._own.unclear, text)):
            with suppress(ValueError, OverflowError):  # there is no such date
                return next((day for day, _ in self.days_in(text, said_on)), None)
        return None

    def days_in(self, text: str, said_on: date) -> Iterator[tuple[date, Found]]:
        """Each day that normalised text names, the most exact first. Raises `ValueError` at one that no month has."""
        for found in self._forms.find(self._when.dates, text):
            if day := found.numbers.get("day", found.numbers.get("ordinal")):
                yield date(*_month_meant(found.numbers, said_on, has_passed=day < said_on.day), day), found
        for found in self._forms.find(self._own.month_ends, text):
            year, month = _month_meant(found.numbers, said_on, has_passed=False)
            yield date(year, month, monthrange(year, month)[1]), found
        for found in self._forms.find(WordList(("{which_day}",), self._own.words.ref), text):
            yield said_on + timedelta(found.numbers["which_day"]), found
        for found in self._forms.find(self._when.days_of_the_week, text):
            weekday = found.numbers["weekday"] - 1
            if "which_week" in found.numbers:
                yield monday_of(said_on) + timedelta(weekday, weeks=found.numbers["which_week"]), found
            elif wait := (weekday - said_on.weekday()) % 7:  # said on a Friday, "Friday" may be either
                yield said_on + timedelta(wait), found


def whole_words(*words: str) -> str:
    """A regular expression for any of these, in which an English word is never part of a longer one."""
    english = [word for word in words if word.isascii()]
    return rf"(?:(?<![a-z])(?:{any_of(english)})(?![a-z])|{any_of(set(words) - set(english))})"


def _month_meant(said: Mapping[str, int], said_on: date, *, has_passed: bool) -> tuple[int, int]:
    """The year and the month. `has_passed` is whether the day that was said is over in the meeting's month."""
    month = said.get("month", said.get("month_name"))
    ahead = said.get("which_month", int(has_passed))
    if month is not None:
        ahead = (month - said_on.month + _MONTHS_OVERDUE) % 12 - _MONTHS_OVERDUE
    year, index = divmod(said_on.year * 12 + said_on.month - 1 + ahead, 12)
    return said.get("year", year), index + 1 if month is None else month
