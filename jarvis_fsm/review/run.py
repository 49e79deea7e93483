"""A review's record, from which its stop conditions, its report and its card all follow."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Literal

from jarvis_fsm.model.text import Text
from jarvis_fsm.review.finding import Finding


class ReviewState(StrEnum):
    REVIEWING = auto()
    FIXING = auto()
    TESTING = auto()
    CONVERGED = auto()
    ESCALATED = auto()  # what is left is the user's
    FAILED = auto()
    INTERRUPTED = auto()


class Stop(StrEnum):
    NO_FINDINGS = "SC1"
    HYGIENE_ONLY = "SC0"
    TOO_MANY_ROUNDS = "SC2"
    REPEATED = "SC3"
    DIVERGING = "SC4"
    TESTS_FAIL = "SC5"
    REVIEW_ONLY = "review_only"
    ERROR = "error"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True, slots=True)
class Fix:
    """What became of one finding: a commit, or the reason why there is none."""

    finding: Finding
    commit: str = ""
    subject: str = ""
    files: tuple[str, ...] = ()
    why_skipped: Text | None = None


@dataclass(frozen=True, slots=True)
class Dropped:
    """A finding that is shown, but is not fixed and counts towards no stop."""

    finding: Finding
    rule: Literal["drop_signal", "category", "evidence", "race_tag"]
    why: Text


@dataclass(frozen=True, slots=True)
class Round:
    findings: tuple[Finding, ...]
    fixes: tuple[Fix, ...] = ()  # in the order of the findings
    tests: Literal["passed", "failed", "not run"] = "not run"
    dropped: tuple[Dropped, ...] = ()
    prose: str = ""  # the review in the reviewer's own words


@dataclass(frozen=True, slots=True)
class Run:
    repository: str
    branch: str
    base: str
    test_command: str
    review_only: bool = False
    state: ReviewState = ReviewState.REVIEWING
    rounds: tuple[Round, ...] = ()
    first_round: int = 0  # of those since it last began or was continued
    overridden: tuple[Stop, ...] = ()
    stop: Stop | None = None
    stopped_in: ReviewState | None = None
    problem: Text | None = None
    test_output: str = ""
    tokens: int = 0
    pid: int = 0
    id: int = 0
    bad_reply: str = ""  # the reviewer's, if that is what stopped it

    @property
    def is_open(self) -> bool:
        return self.state in (ReviewState.REVIEWING, ReviewState.FIXING, ReviewState.TESTING)

    @property
    def fixes(self) -> list[Fix]:
        return [fix for one in self.rounds for fix in one.fixes]

    @property
    def commits(self) -> list[Fix]:
        return [fix for fix in self.fixes if fix.commit]

    @property
    def dropped(self) -> list[tuple[int, Dropped]]:
        """Each with the number of its round."""
        return [(number, drop) for number, one in enumerate(self.rounds, 1) for drop in one.dropped]

    @property
    def open_findings(self) -> tuple[Finding, ...]:
        """Those of the last round that were never tried."""
        return self.rounds[-1].findings[len(self.rounds[-1].fixes) :] if self.rounds else ()

    @property
    def unverified(self) -> int:
        """The commits since the tests last passed."""
        passed = max(
            (number for number, one in enumerate(self.rounds, 1) if one.tests == "passed"), default=0
        )
        return sum(bool(fix.commit) for one in self.rounds[passed:] for fix in one.fixes)

    def with_last_round(self, **changes: Any) -> "Run":
        return replace(self, rounds=(*self.rounds[:-1], replace(self.rounds[-1], **changes)))
