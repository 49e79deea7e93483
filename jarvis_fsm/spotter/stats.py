"""How the audits ended, and how long their verdicts took."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from jarvis_fsm.model.text import Text
from jarvis_fsm.spotter.adapters import ADAPTERS
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.machine import AuditState, CheckedTurn
from jarvis_fsm.spotter.store import Outcome

_CHECKS = {CheckedTurn.PROMPT: Text("prompts", "依頼"), CheckedTurn.REPLY: Text("replies", "回答")}
_OUTCOMES = {
    AuditState.SKIPPED: Text("skipped", "対象外"),
    AuditState.BLOCKED: Text("over budget", "予算切れ"),
    AuditState.RUNNING: Text("running", "実行中"),
    AuditState.FAILED: Text("failed", "失敗"),
    AuditState.CLEAR: Text("clear", "指摘なし"),
    AuditState.FOUND: Text("waiting", "伝達待ち"),
    AuditState.DELIVERED: Text("delivered", "伝達済み"),
    AuditState.LATE: Text("late and waiting", "遅れて伝達待ち"),
    AuditState.DELIVERED_LATE: Text("delivered late", "遅れて伝達"),
    AuditState.STALE: Text("dropped as stale", "古くなり破棄"),
    AuditState.NEEDLESS: Text("no longer needed", "不要になった"),
}


@dataclass(frozen=True, slots=True)
class Summary:
    host: Host
    check: CheckedTurn
    audits: int
    outcomes: Mapping[str, int]
    median_seconds: float | None  # of the audits that reached a verdict
    p95_seconds: float | None

    @property
    def text(self) -> Text:
        text = f"{ADAPTERS[self.host].title}, " + _CHECKS[self.check] + f": {self.audits}"
        if self.median_seconds is not None:
            median, p95 = f"{self.median_seconds:.1f}", f"{self.p95_seconds:.1f}"
            text += Text(f" (median {median} s, p95 {p95} s)", f"（中央値 {median} 秒、p95 {p95} 秒）")
        for state, name in _OUTCOMES.items():
            if count := self.outcomes[state]:
                text += f"\n{count:>7}  " + name
        return text


def summarise(outcomes: Iterable[Outcome]) -> list[Summary]:
    """One for each host and check that has had an audit."""
    key = attrgetter("host", "check")
    return [_summary(*pair, list(group)) for pair, group in groupby(sorted(outcomes, key=key), key)]


def _summary(host: Host, check: CheckedTurn, outcomes: list[Outcome]) -> Summary:
    counts = Counter(outcome.state for outcome in outcomes)
    seconds = sorted(outcome.seconds for outcome in outcomes if outcome.seconds is not None)
    return Summary(
        host,
        check,
        len(outcomes),
        {state.value: counts[state] for state in _OUTCOMES},
        round(statistics.median(seconds), 3) if seconds else None,
        round(seconds[math.ceil(len(seconds) * 0.95) - 1], 3) if seconds else None,
    )
