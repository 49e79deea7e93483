"""The retention machine: whether expired talk may be erased. Erasing cannot be undone, so anything unusual stops it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.states import RetentionState


class Trigger(StrEnum):
    SWEEP = auto()  # a day has begun, Jarvis has started, or a leap has had its time to be put right
    RELEASE = auto()  # a person says to erase


@dataclass(frozen=True, slots=True)
class Grounds:
    is_unconfirmed: bool  # the clock or `keep_days` has leapt, and has been read only once since
    is_large: bool  # far more has expired than a day's worth


def is_unconfirmed(grounds: Grounds) -> bool:
    return grounds.is_unconfirmed


def is_large(grounds: Grounds) -> bool:
    return grounds.is_large


def is_small(grounds: Grounds) -> bool:
    return not grounds.is_large


def is_sure(grounds: Grounds) -> bool:
    return not (grounds.is_large or grounds.is_unconfirmed)


TABLE: Table[RetentionState, Trigger, Grounds] = Table(
    "retention",
    RetentionState.CURRENT,
    (
        Transition(Trigger.SWEEP, RetentionState.CURRENT, RetentionState.HELD, when=is_large),
        Transition(Trigger.SWEEP, RetentionState.CURRENT, RetentionState.CONFIRMING, when=is_unconfirmed),
        Transition(Trigger.SWEEP, RetentionState.CONFIRMING, RetentionState.HELD, when=is_large),
        Transition(Trigger.SWEEP, RetentionState.CONFIRMING, RetentionState.CURRENT, when=is_sure),
        Transition(Trigger.RELEASE, RetentionState.CONFIRMING, RetentionState.CURRENT),
        Transition(Trigger.SWEEP, RetentionState.HELD, RetentionState.CURRENT, when=is_sure),
        Transition(Trigger.SWEEP, RetentionState.HELD, RetentionState.CONFIRMING, when=is_small),
        Transition(Trigger.RELEASE, RetentionState.HELD, RetentionState.CURRENT),
    ),
)
