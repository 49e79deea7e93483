"""The stop conditions, as functions of the record. No model has a say in them."""

from collections.abc import Iterator

from jarvis_fsm.model.text import Text
from jarvis_fsm.review.finding import Finding, same_fault
from jarvis_fsm.review.run import Round, Run, Stop
from jarvis_fsm.review.settings import Rules


def stop_after_review(run: Run, rules: Rules) -> Stop | None:
    """The first that holds. A person who continues has overruled all but SC1 for one round, and SC0 too if that was the stop."""
    findings, counted = run.rounds[-1].findings, len(run.rounds) - run.first_round
    overruled = run.overridden[-1] if run.overridden and counted == 1 else None
    conditions = (
        (Stop.NO_FINDINGS, not findings),
        (
            Stop.HYGIENE_ONLY,
            overruled is not Stop.HYGIENE_ONLY and not any(finding.is_real for finding in findings),
        ),
        (Stop.REVIEW_ONLY, run.review_only),
        (Stop.TOO_MANY_ROUNDS, counted > rules.rounds),
        (
            Stop.REPEATED,
            not overruled
            and any(_rounds_with(finding, run.rounds, rules) >= rules.repeats for finding in findings),
        ),
        (Stop.DIVERGING, counted > 1 and _diverges(*run.rounds[-2:], rules=rules)),
    )
    return next((stop for stop, holds in conditions if holds), None)


def warnings(run: Run, rules: Rules) -> Iterator[tuple[str, Text]]:
    files = [{finding.file for finding in one.findings} for one in run.rounds]
    count = rules.hot_file_rounds
    for file in sorted(
        {file for end in range(count, len(files) + 1) for file in set.intersection(*files[end - count : end])}
    ):
        yield (
            "SC3.5",
            Text(
                f"{file} had findings {count} rounds running. Its change may be too large to review in steps.",
                f"{file} に {count} ラウンド続けて指摘がありました。変更が大きすぎるかもしれません。",
            ),
        )
    for number, one in enumerate(run.rounds, 1):
        if (skipped := sum(not fix.commit for fix in one.fixes)) >= rules.many_skipped:
            yield (
                "SC6",
                Text(
                    f"{skipped} findings were skipped in round {number}.",
                    f"ラウンド {number} で {skipped} 件の指摘を見送りました。",
                ),
            )


def _rounds_with(finding: Finding, rounds: tuple[Round, ...], rules: Rules) -> int:
    return sum(any(same_fault(finding, other, rules) for other in one.findings) for one in rounds)


def _diverges(previous: Round, latest: Round, *, rules: Rules) -> bool:
    """All new findings are what a healthy round has. They are trouble only where the fixes have just been."""
    count, fixed = len(latest.findings), {file for fix in previous.fixes for file in fix.files}
    all_new = not any(_rounds_with(finding, (previous,), rules) for finding in latest.findings)
    in_fixes = (
        100 * sum(finding.file in fixed for finding in latest.findings) >= rules.diverging_percent * count
    )
    return count > len(previous.findings) or (count >= rules.diverging_findings and all_new and in_fixes)
