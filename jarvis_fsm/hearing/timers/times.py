"""The lengths and the times of day that a request names, and which of them is the moment to ring."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum
from functools import cached_property
from itertools import permutations
from typing import TypeVar

from jarvis_fsm.hearing.forms import Forms, Found, Slot
from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.numerals import in_figures
from jarvis_fsm.hearing.phrases import any_of, choices, phrases, spelt_out
from jarvis_fsm.hearing.todos.deadline import Deadlines
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList

T = TypeVar("T")
Span = tuple[int, int]

_KANJI = "[〇一二三四五六七八九十百千]"
_POINT_FOR_COLON = re.compile(r"(?<=\d)\.(?=\d\d)")  # 3.30 pm
_THOUSANDTHS = 1000  # a slot holds a whole number, and a count may be 1.5
_LAST_HOUR = 29  # 「29時」 is five in the next morning
_DAY_SECONDS = 86400
_LONGEST_SECONDS = 10**10  # far past any limit, and still within the calendar


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, as it was said."""

    hour: int
    minute: int = 0
    around: int | None = None  # the hour in the middle of the part of the day that was named
    day: date | None = None
    earlier: timedelta = timedelta()  # as in "ten minutes before three"
    exists: bool = True

    @property
    def is_ambiguous(self) -> bool:
        return self.around is None and 1 <= self.hour <= 12


class Mark(IntEnum):
    """How clearly the words beside a time make it the moment to ring."""

    SUBJECT = 0  # 「3時の会議」
    NONE = 1
    PLAIN = 2  # 「3時に」
    SURE = 3  # 「3時になったら」


@dataclass(frozen=True, slots=True)
class Named:
    time: timedelta | Clock
    start: int  # in the text, with the words that mark it
    end: int
    mark: Mark = Mark.NONE
    also: tuple[Span, ...] = ()  # its words elsewhere, such as its day

    @property
    def spans(self) -> tuple[Span, ...]:
        return ((self.start, self.end), *self.also)


@dataclass(frozen=True)
class _Number(Slot):
    """In figures, in kanji or in English."""

    figures: str = ""  # a regular expression
    english: tuple[str, ...] = ()
    scale: int = 1

    @cached_property
    def pattern(self) -> str:
        return f"{any_of((*self._values, *self.english))}|{self.figures}"

    def value(self, filling: str) -> int:
        if filling in self._values:
            return self._values[filling]
        try:
            return round(float(in_figures(filling)) * self.scale)
        except ValueError:  # such as 二三, "two or three"
            return 0


class Times:
    def __init__(self, rules: Rules, *, in_english: bool = False) -> None:
        self._in_english = in_english
        self._rules, own = rules, rules.timers.times
        self._own, english = own, tuple(spelt_out(own.numbers))
        counts = {word: round(count * _THOUSANDTHS) for word, count in _spelt(own.counts).items()}
        whole = _Number(figures=rf"\d{{1,2}}|{_KANJI}{{1,3}}", english=english)
        any_number = rf"\d{{1,9}}(?:\.\d{{1,3}})?|{_KANJI}{{1,6}}"
        self._forms = Forms(
            {
                "count": _Number(counts, figures=any_number, english=english, scale=_THOUSANDTHS),
                "unit": Slot(_spelt(own.units)),
                "hour": whole,
                "minute": whole,
                "mm": _Number(figures=r"\d\d", english=english),
                "part": Slot(_spelt(own.day_parts)),
                "named": Slot(_spelt(own.named_hours)),
            }
        )

    def best(self, text: str, today: date) -> Named | None:
        """The time in normalised `text` that is most clearly the moment to ring."""
        readings = [*self._lengths(text), *self._clocks(text)]
        # Of two readings that overlap, the longer is right: 「3時10分」 is no length, and "for 10 minutes" no time of day.
        times = [one for one in readings if not _loses(one, readings)]
        if not times:
            return None
        if in_days := self._days_ahead(text, times, today):
            return in_days
        best = self._counted_back(text, times) or max(
            (self._marked(text, one) for one in sorted(times, key=lambda one: one.start)),
            key=lambda one: one.mark,
        )
        return self._with_day(text, best, best.time, today) if isinstance(best.time, Clock) else best

    def lengths(self, text: str) -> list[tuple[timedelta, Span]]:
        """Each length of time in normalised `text`, and where it is."""
        return [
            (one.time, (one.start, one.end)) for one in self._lengths(text) if isinstance(one.time, timedelta)
        ]

    def _lengths(self, text: str) -> Iterator[Named]:
        """Parts that follow each other, as in 「1時間20分」, are one length."""
        own, whole = self._own, None
        parts = [
            (found, (found.numbers["count"] / _THOUSANDTHS + more) * found.numbers.get("unit", _DAY_SECONDS))
            for forms, more in ((own.lengths, 0), (own.lengths_and_a_half, 0.5), (own.lengths_in_days, 0))
            for found in self._forms.find(forms, text)
            if "count" in found.numbers
        ]
        for found, seconds in sorted(parts, key=lambda part: (part[0].start, -part[0].end)):
            length = timedelta(seconds=min(seconds, _LONGEST_SECONDS))
            part = Named(length, found.start, found.end, Mark.NONE if "unit" in found.numbers else Mark.PLAIN)
            if whole is None:
                whole = part
            elif part.start < whole.end:
                continue
            elif (
                isinstance(whole.time, timedelta)
                and length < whole.time
                and self._joins(text[whole.end : part.start])
            ):
                whole = Named(whole.time + length, whole.start, part.end)
            else:
                yield whole
                whole = part
        if whole:
            yield whole

    def _clocks(self, text: str) -> Iterator[Named]:
        own, text = self._own, _POINT_FOR_COLON.sub(normalise(":"), text)
        kinds = ((own.clocks, 0), (own.half_past, 30), (own.quarter_past, 15), (own.quarter_to, -15))
        for forms, minutes in kinds:
            for found in self._forms.find(forms, text):
                yield Named(_clock(found, minutes + _minutes(found)), found.start, found.end)
        for found in self._forms.find(own.minutes_to, text):
            yield Named(_clock(found, -_minutes(found)), found.start, found.end)

    def _marked(self, text: str, named: Named) -> Named:
        own, is_clock = self._own, isinstance(named.time, Clock)
        before, after = (
            (own.before_clock, own.after_clock) if is_clock else (own.before_length, own.after_length)
        )
        start, end = _back_over(text, named.start, before), _past(text, named.end, own.roughly)
        if not is_clock and _back_over(text, start, own.subject_before) < start:
            return replace(named, mark=Mark.SUBJECT)
        if (sure_end := _past(text, end, own.sure)) > end:
            return replace(named, start=_back_over(text, start, own.once), end=sure_end, mark=Mark.SURE)
        marked_end = _past(text, end, after)
        opens_marked = start < named.start or bool(phrases(before).starting(text, start))
        mark = Mark.PLAIN if opens_marked or marked_end > end else named.mark
        if particle := phrases(own.subject_after).starting(text, marked_end):
            return replace(named, start=start, end=marked_end + len(particle), mark=Mark.SUBJECT)
        return replace(named, start=start, end=marked_end, mark=mark)

    def _days_ahead(self, text: str, times: list[Named], today: date) -> Named | None:
        """「3日後の10時に」, "in two days at ten"."""
        for days, clock in permutations(times, 2):
            if not (isinstance(days.time, timedelta) and isinstance(clock.time, Clock)):
                continue
            is_in_days = days.time.days and not days.time.seconds
            if is_in_days and days.end <= clock.start and self._joins(text[days.end : clock.start]):
                time, start = replace(clock.time, day=today + days.time), self._marked(text, days).start
                return replace(self._marked(text, clock), time=time, start=start)
        return None

    def _counted_back(self, text: str, times: list[Named]) -> Named | None:
        """「3時の会議の10分前に」. With no time of day to count back from, the length is only part of the subject."""
        for length in times:
            end = _past(text, length.end, self._own.earlier)
            if isinstance(length.time, timedelta) and end > length.end:
                for clock in times:
                    if isinstance(clock.time, Clock):
                        time, words = replace(clock.time, earlier=length.time), ((length.start, end),)
                        return replace(self._marked(text, clock), time=time, mark=Mark.SURE, also=words)
                return replace(length, mark=Mark.SUBJECT)
        return None

    def _with_day(self, text: str, named: Named, clock: Clock, today: date) -> Named:
        """A day counts if it is next to the time, or comes before it and is no part of the subject."""
        own = self._own
        try:
            days = list(Deadlines(self._rules).days_in(text, today))
        except (ValueError, OverflowError):
            return replace(named, time=replace(clock, exists=False))
        for day, found in days:
            is_before = found.end <= named.start
            is_next = self._joins(
                text[found.end : named.start] if is_before else text[named.end : found.start]
            )
            start = _back_over(text, found.start, own.joiners) if self._in_english else found.start
            in_subject = _past(text, found.end, own.subject_after) > found.end or (
                _back_over(text, start, own.subject_before) < start
            )
            if is_before and is_next:
                return replace(named, time=replace(clock, day=day), start=start)
            if not in_subject and (is_before or (is_next and self._in_english)):
                return replace(named, time=replace(clock, day=day), also=(*named.also, (start, found.end)))
        return named

    def _joins(self, between: str) -> bool:
        return phrases(self._own.joiners).cover(between)


def _clock(found: Found, minutes: int) -> Clock:
    said = found.numbers.get
    hour, around = said("hour", said("named", 0)), said("part", said("named"))
    exists = hour <= _LAST_HOUR and abs(minutes) < 60
    return Clock(hour, max(minutes, 0), around, earlier=timedelta(minutes=max(-minutes, 0)), exists=exists)


def _minutes(found: Found) -> int:
    return found.numbers.get("minute", found.numbers.get("mm", 0))


def _loses(one: Named, readings: list[Named]) -> bool:
    """Whether another reading overlaps this one and ends later, or ends with it and begins earlier."""
    return any(
        other.start < one.end and (other.end, -other.start) > (one.end, -one.start) for other in readings
    )


def _spelt(values: Mapping[str, T]) -> dict[str, T]:
    return {normalise(word).strip(): value for words, value in values.items() for word in choices(words)}


def _past(text: str, at: int, words: WordList) -> int:
    """The end of one of `words` that comes next, or else `at`."""
    start = len(text) - len(text[at:].lstrip())
    word = phrases(words).starting(text, start)
    return start + len(word) if word else at


def _back_over(text: str, at: int, words: WordList) -> int:
    head = text[:at].rstrip()
    word = phrases(words).ending(head)
    return len(head) - len(word) if word else at
