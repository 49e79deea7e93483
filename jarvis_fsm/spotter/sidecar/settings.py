"""The `sidecar` section of `rules/spotter.yaml`, as types."""

from dataclasses import dataclass
from operator import attrgetter
from typing import cast

from jarvis_fsm.model.config import JobAgentConfig
from jarvis_fsm.model.values import Amount, Count, Word


@dataclass(frozen=True, slots=True)
class Instructions:
    every_look: Word
    risk_check: Word
    review: Word
    explore: Word
    opinion: Word
    work: Word


@dataclass(frozen=True, slots=True)
class SidecarRules:
    tokens_per_day: Amount
    tokens_per_run: Count
    longest_reply_tokens: Count
    longest_text_characters: Count
    shown_paths: Count
    instructions: Instructions


def shipped_rules() -> SidecarRules:
    return cast(SidecarRules, _shipped("rules.spotter.sidecar"))


def shipped_agent() -> JobAgentConfig:
    return cast(JobAgentConfig, _shipped("config.spotter.sidecar"))


def _shipped(path: str) -> object:
    """For a program that builds Spotter's settings from the released arguments. Jarvis's loader passes every field."""
    from jarvis_fsm.settings.load import default_settings  # which imports this module

    return attrgetter(path)(default_settings())
