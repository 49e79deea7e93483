"""`rules/review.yaml` and the config's `review` section, as types."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Literal, cast

from jarvis_fsm.model.config import JobAgentConfig, Settings
from jarvis_fsm.model.values import Amount, Count, Percent, Positive, Word, WordList

Role = Literal["Security", "Staff", "SDET", "Spec"]


@dataclass(frozen=True, slots=True)
class Category:
    id: Word
    role: Role
    covers: Word
    is_race: bool = False


@dataclass(frozen=True, slots=True)
class DropSignal:
    id: Word
    when: Word


@dataclass(frozen=True, slots=True)
class Ecosystem:
    file: Annotated[str, {"pattern": r"^[^/]"}]
    command: Word
    containing: str = ""


@dataclass(frozen=True, slots=True)
class Rules:
    rounds: Count
    repeats: Annotated[int, {"minimum": 2}]
    same_fault_percent: Percent
    unimportant_words: WordList
    diverging_findings: Count
    diverging_percent: Percent
    hot_file_rounds: Count
    many_skipped: Count
    tokens_per_day: Amount
    tokens_per_run: Count
    longest_reply_tokens: Count
    diff_characters: Amount
    tests: tuple[Ecosystem, ...]
    test_timeout_seconds: Positive
    asked_by: WordList
    reviewer: Word
    roles: Mapping[str, Word]
    fixer: Word
    method: str = ""
    categories: tuple[Category, ...] = ()
    drop_signals: tuple[DropSignal, ...] = ()
    race_tag: Mapping[str, Annotated[tuple[Word, ...], {"minItems": 1}]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Config:
    repository: str | None
    reviewer: JobAgentConfig
    fixer: JobAgentConfig
    web_search: bool = True


def rules_of(settings: Settings) -> Rules:
    return cast(Rules, attrgetter("rules.review")(settings))


def config_of(settings: Settings) -> Config:
    return cast(Config, attrgetter("config.review")(settings))
