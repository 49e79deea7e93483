"""One finding to one commit, or to nothing at all."""

import json
import re
from collections.abc import Awaitable, Callable

from jarvis_fsm.agents.child import one_line
from jarvis_fsm.jobs.repository import GitError, Repository, Snapshot
from jarvis_fsm.model.answer import Cause, Outcome
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.review.finding import Finding, flat
from jarvis_fsm.review.run import Fix

# After one of these the next finding may fare better. Any other failure would only repeat, and so ends the review.
_ABOUT_THIS_FINDING = (Cause.CRASHED, Cause.DEADLINE, Cause.OUTPUT_CAP, Cause.RUNAWAY, Cause.REFUSED)
_SUBJECT_CHARACTERS = 50


async def fix(
    repository: Repository, finding: Finding, round_number: int, ask: Callable[[str], Awaitable[Outcome]]
) -> Fix:
    """What counts is whether the tree changed, not what the fixer says. Whatever is not committed is rolled back."""
    before = repository.snapshot()
    try:
        outcome = await ask(
            f"<finding>\n{json.dumps(to_plain(finding), ensure_ascii=False, indent=1)}\n</finding>"
        )
        if outcome.problem and outcome.problem.cause not in _ABOUT_THIS_FINDING:
            raise JarvisError(outcome.problem.text, ErrorCode.AGENT_FAILED)
        result = (
            _skipped(finding, outcome.problem.text)
            if outcome.problem
            else _commit(repository, before, finding, round_number, outcome)
        )
    except BaseException:
        repository.roll_back(before)
        raise
    if not result.commit:
        repository.roll_back(before)
    return result


def _commit(
    repository: Repository, before: Snapshot, finding: Finding, round_number: int, outcome: Outcome
) -> Fix:
    after = repository.snapshot()
    files = repository.changed(before.tree, after.tree)
    if not files:
        return _skipped(
            finding,
            Text("The fixer changed nothing. ", "修正役は何も変更しませんでした。")
            + one_line(outcome.answer),
        )
    if theirs := sorted({*files} & {*repository.changed(before.head, before.tree)}):
        return _skipped(
            finding,
            Text(f"{theirs[0]} holds uncommitted work.", f"{theirs[0]} に未コミットの変更があります。"),
        )
    slug = re.sub(r"[\W_]+", "-", finding.slug.lower())[:_SUBJECT_CHARACTERS].strip("-") or "finding"
    subject = f"fix({finding.persona.lower()}): {slug}"
    facts = {
        "Failure mode": finding.failure_mode,
        "Mitigation": finding.mitigation,
        "Found by": f"self-review, round {round_number}",
        "Finding": finding.id,
        "Category": finding.category,
    }
    body = "\n".join(f"{label}: {flat(text)}" for label, text in facts.items())
    uncommitted = {*files} & {
        *repository.changed(after.head, after.tree)
    }  # a fixer of the user's own may commit by itself
    try:
        commit = repository.commit(uncommitted, f"{subject}\n\n{body}") if uncommitted else after.head
    except GitError as error:
        return _skipped(finding, error.text)
    return Fix(finding, commit, subject, tuple(files))


def _skipped(finding: Finding, why: Text) -> Fix:
    return Fix(finding, why_skipped=why)
