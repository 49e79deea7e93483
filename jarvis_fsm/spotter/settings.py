"""`rules/spotter.yaml` and the config's `spotter` section, as types."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, cast

from jarvis_fsm.model.config import JobAgentConfig, Settings
from jarvis_fsm.model.values import Amount, Count, NonNegative, Positive, Word
from jarvis_fsm.spotter.sidecar.settings import SidecarRules, shipped_agent, shipped_rules

LONGEST_DEADLINE_SECONDS = 25
MOST_LATE_PROMPTS = 20


@dataclass(frozen=True, slots=True)
class ByMeaning:
    tokens: Count
    described_tools: Amount
    word_weight: NonNegative
    destructive: tuple[Word, ...]
    destructive_handicap: NonNegative


_NEVER_BY_MEANING = ByMeaning(sys.maxsize, 0, 0, (), 0)


@dataclass(frozen=True, slots=True)
class Rules:
    deadline_seconds: Annotated[float, {"minimum": 0.2, "maximum": LONGEST_DEADLINE_SECONDS}]
    short_prompt_characters: Annotated[int, {"minimum": 0, "maximum": 1000}]
    short_reply_characters: Annotated[int, {"minimum": 0, "maximum": 1000}]
    tokens_per_day: Amount
    tokens_per_audit: Count
    quoted_tokens: Count
    longest_verdict_tokens: Count
    described_tools: Amount
    description_characters: Count
    most_findings: Count
    shown_minutes: Positive
    mute_after: Count
    refresh_minutes: Positive
    server_timeout_seconds: Positive
    server_down_hours: NonNegative
    instructions: Word
    on_prompt: Word
    on_reply: Word
    advice: Word
    reminder: Word
    glossary: Mapping[str, Word]
    by_meaning: ByMeaning = field(default=_NEVER_BY_MEANING, kw_only=True)
    late_minutes: NonNegative = 0
    late_prompts: Annotated[int, {"minimum": 0, "maximum": MOST_LATE_PROMPTS}] = 0
    late_advice: Word = "{tools}"
    late_reminder: Word = "{tools}"
    kept_outcomes: Amount = 0
    sidecar: SidecarRules = field(default_factory=shipped_rules, kw_only=True)


@dataclass(frozen=True, slots=True)
class Config:
    auditor: JobAgentConfig
    sidecar: JobAgentConfig = field(default_factory=shipped_agent, kw_only=True)


def rules_of(settings: Settings) -> Rules:
    return cast(Rules, attrgetter("rules.spotter")(settings))


def config_of(settings: Settings) -> Config:
    return cast(Config, attrgetter("config.spotter")(settings))
