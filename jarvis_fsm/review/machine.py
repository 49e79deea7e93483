"""The review machine. Its guards read the record, where `stops` has put any stop condition that holds."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.review.run import ReviewState, Run, Stop


class Trigger(StrEnum):
    REVIEWED = auto()
    FIXED = auto()
    TESTED = auto()
    FAIL = auto()
    INTERRUPT = auto()
    CONTINUE = auto()


def nothing_real_left(run: Run) -> bool:
    return run.stop in (Stop.NO_FINDINGS, Stop.HYGIENE_ONLY)


def must_stop(run: Run) -> bool:
    return run.stop is not None


def has_something_to_test(run: Run) -> bool:
    return bool(run.test_command and run.unverified)


TABLE: Table[ReviewState, Trigger, Run] = Table(
    "review",
    ReviewState.REVIEWING,
    (
        Transition(Trigger.REVIEWED, ReviewState.REVIEWING, ReviewState.CONVERGED, when=nothing_real_left),
        Transition(Trigger.REVIEWED, ReviewState.REVIEWING, ReviewState.ESCALATED, when=must_stop),
        Transition(Trigger.REVIEWED, ReviewState.REVIEWING, ReviewState.FIXING),
        Transition(Trigger.FIXED, ReviewState.FIXING, ReviewState.TESTING, when=has_something_to_test),
        Transition(Trigger.FIXED, ReviewState.FIXING, ReviewState.REVIEWING),
        Transition(Trigger.TESTED, ReviewState.TESTING, ReviewState.ESCALATED, when=must_stop),
        Transition(Trigger.TESTED, ReviewState.TESTING, ReviewState.REVIEWING),
        Transition(Trigger.FAIL, ReviewState.REVIEWING, ReviewState.FAILED),
        Transition(Trigger.FAIL, ReviewState.FIXING, ReviewState.FAILED),
        Transition(Trigger.INTERRUPT, ReviewState.REVIEWING, ReviewState.INTERRUPTED),
        Transition(Trigger.INTERRUPT, ReviewState.FIXING, ReviewState.INTERRUPTED),
        Transition(Trigger.INTERRUPT, ReviewState.TESTING, ReviewState.INTERRUPTED),
        Transition(Trigger.CONTINUE, ReviewState.CONVERGED, ReviewState.REVIEWING),
        Transition(Trigger.CONTINUE, ReviewState.ESCALATED, ReviewState.REVIEWING),
        Transition(Trigger.CONTINUE, ReviewState.FAILED, ReviewState.REVIEWING),
        Transition(Trigger.CONTINUE, ReviewState.INTERRUPTED, ReviewState.REVIEWING),
    ),
)
