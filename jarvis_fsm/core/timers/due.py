"""The instant that a time of day means."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from jarvis_fsm.hearing.timers.times import Clock
from jarvis_fsm.model.timer_rules import TimeWords

_HALF_DAY = 12


def instant_of(clock: Clock, said_at: datetime, zone: tzinfo, rules: TimeWords) -> datetime:
    """The next such time. If the day was named and has none left, the last that it had."""
    today = said_at.astimezone(zone).date()
    days = [clock.day] if clock.day else [today + timedelta(ahead) for ahead in (-1, 0, 1, 2)]
    near = said_at + timedelta(hours=rules.night_hours)
    instants = sorted(
        at - clock.earlier
        for day in days
        for hour in _hours(clock)
        for at in _instants(day, hour, clock.minute, zone)
        if not clock.is_ambiguous or rules.day_begins_hour <= hour < 2 * _HALF_DAY or said_at < at <= near
    )
    return next((at for at in instants if at > said_at), instants[-1])


def _hours(clock: Clock) -> list[int]:
    """What the hour may mean, counted from the start of its day: 25 is one in the next morning."""
    if clock.hour > _HALF_DAY or not (clock.hour or clock.around):
        return [clock.hour]
    hours = [clock.hour % _HALF_DAY + _HALF_DAY * half for half in (2, 1, 0)]
    if (around := clock.around) is None:
        return hours
    return [min(hours, key=lambda hour: abs(hour - around))]


def _instants(day: date, hour: int, minute: int, zone: tzinfo) -> Iterator[datetime]:
    """Two where the clocks go back over that time. One that they skip is moved on by as much as they are."""
    wall = datetime.combine(day, time(), zone) + timedelta(hours=hour, minutes=minute)
    first, second = (wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    yield first
    if second > first:
        yield second
