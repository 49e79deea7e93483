"""`timers.yaml` as types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.instant_rules import TaskExample
from jarvis_fsm.model.values import Count, NonNegative, Positive, WordList

Hour = Annotated[int, {"minimum": 0, "maximum": 29}]  # 25 is one in the next morning


@dataclass(frozen=True, slots=True)
class TimeWords:
    numbers: WordList
    counts: Mapping[str, Positive]
    units: Mapping[str, Count]
    lengths: WordList
    lengths_and_a_half: WordList
    lengths_in_days: WordList
    joiners: WordList
    day_parts: Mapping[str, Hour]
    named_hours: Mapping[str, Hour]
    day_begins_hour: Hour
    night_hours: NonNegative
    clocks: WordList
    half_past: WordList
    quarter_past: WordList
    quarter_to: WordList
    minutes_to: WordList
    earlier: WordList
    sure: WordList
    after_length: WordList
    before_length: WordList
    after_clock: WordList
    before_clock: WordList
    roughly: WordList
    once: WordList
    subject_after: WordList
    subject_before: WordList


@dataclass(frozen=True, slots=True)
class TimerRules:
    most: Annotated[int, {"minimum": 1, "maximum": 200}]
    longest_days: Annotated[int, {"minimum": 1, "maximum": 3660}]
    late_seconds: Positive
    doubtful_days: Positive
    confirm_minutes: Annotated[int, {"minimum": 0, "maximum": 1440}]
    just_rang_seconds: NonNegative
    nouns: WordList
    setting: WordList
    measuring: WordList
    reminding: WordList
    need_a_time: WordList
    telling: WordList
    at_its_end: WordList
    quoted: WordList
    topics: WordList
    questions: WordList
    repeating: WordList
    cancelling: WordList
    every_one: WordList
    latest: WordList
    time_left: WordList
    asking: WordList
    around: WordList
    naming: WordList
    before_subject: WordList
    after_subject: WordList
    whole_endings: WordList
    times: TimeWords
    examples: tuple[TaskExample, ...]
