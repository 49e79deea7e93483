"""`requests.yaml` as types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from jarvis_fsm.model.task_rules import Period
from jarvis_fsm.model.values import Count, Percent, Word, WordList

Numbered = Mapping[str, Annotated[int, {"minimum": 1, "maximum": 31}]]


@dataclass(frozen=True, slots=True)
class WhenRules:
    meetings: WordList
    months: Numbered
    weekdays: Mapping[str, Annotated[int, {"minimum": 1, "maximum": 7}]]
    ordinals: Numbered
    counts: Numbered
    periods: tuple[Period, ...]
    dates: WordList
    days_of_the_week: WordList
    past_days_of_the_week: WordList
    days_ago: WordList
    weeks_ago: WordList
    months_ago: WordList
    last_meeting: WordList
    meeting_before_last: WordList
    meetings_ago: WordList
    never_after: WordList
    never_before: WordList
    meeting_after: WordList
    meeting_before: WordList
    talked: WordList
    subject_after: WordList
    subject_before: WordList
    plans: WordList


@dataclass(frozen=True, slots=True)
class ComparingRules:
    changes: WordList
    words: WordList
    then: WordList


@dataclass(frozen=True, slots=True)
class BreadthExamples:
    nearest: Count
    least_percent: Percent
    lead_percent: Percent
    whole: tuple[Word, ...]
    other: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class WholeMeetingRules:
    overviews: WordList
    kinds: WordList
    personal: WordList
    countables: WordList
    every: WordList
    of_the_talk: WordList
    this_meeting: WordList
    open_questions: WordList
    ourselves: WordList
    narrowing: WordList
    one_fact: WordList
    topic_markers: WordList
    clause_breaks: WordList
    before_verbs: WordList
    verb_endings: WordList
    after_nouns: WordList
    broad_areas: WordList
    neutral: WordList
    examples: BreadthExamples


@dataclass(frozen=True, slots=True)
class MinutesRequestRules:
    words: WordList
    never_after: WordList
    never_before: WordList
    questions: WordList
    asking: WordList
    wishes: WordList
    plain: WordList


@dataclass(frozen=True, slots=True)
class SubjectExamples:
    nearest: Count
    lead_percent: Percent
    general: tuple[Word, ...]
    of_the_talk: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class RequestWording:
    when: WhenRules
    comparing: ComparingRules
    whole_meeting: WholeMeetingRules
    minutes: MinutesRequestRules
    subject: SubjectExamples

    @property
    def meaning_examples(self) -> tuple[tuple[str, ...], ...]:
        """Each group of examples that requests are compared with by meaning."""
        return (
            self.whole_meeting.examples.whole,
            self.whole_meeting.examples.other,
            self.subject.general,
            self.subject.of_the_talk,
        )
