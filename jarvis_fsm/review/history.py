"""Following one fault through the rounds: by the reviewer's judgement, or by shared words where it gives none."""

from collections.abc import Sequence
from typing import NamedTuple

from jarvis_fsm.review.finding import Finding, same_fault
from jarvis_fsm.review.run import Round
from jarvis_fsm.review.settings import Rules


class Label(NamedTuple):
    """What the reviewer calls an earlier finding. Its own ids begin again in every round."""

    round: int
    place: int

    def __str__(self) -> str:
        return f"R{self.round}-{self.place}"


def labelled(rounds: Sequence[Round]) -> dict[Label, Finding]:
    return {
        Label(number, place): finding
        for number, one in enumerate(rounds, 1)
        for place, finding in enumerate(one.findings, 1)
    }


def sightings(rounds: Sequence[Round], rules: Rules) -> list[set[int]]:
    """For each finding of the last round, the numbers of the rounds that had its fault."""
    findings = labelled(rounds)
    # Sameness by judgement carries over: two findings that repeat a third repeat each other. Shared words do not.
    faults = {label: {label} for label in findings}
    seen = []
    for label, finding in findings.items():
        earlier = {one: other for one, other in findings.items() if one.round < label.round}
        repeated = _judged_same(finding, earlier)
        for one in repeated or ():
            joined = faults[label] | faults[one]
            faults.update(dict.fromkeys(joined, joined))
        if label.round == len(rounds):
            alike = [one for one in earlier if repeated is None and same_fault(finding, earlier[one], rules)]
            seen.append({same.round for one in (label, *alike) for same in faults[one]})
    return seen


def _judged_same(finding: Finding, earlier: dict[Label, Finding]) -> list[Label] | None:
    """None if the reviewer gave no judgement, or named a finding that there never was."""
    if finding.repeats is None:
        return None
    named = finding.repeats.strip("[] ").upper()
    if named and named not in map(str, earlier):
        return None
    return [
        label
        for label, other in earlier.items()
        if other.file == finding.file and (str(label) == named or other.failure_mode == finding.failure_mode)
    ]
