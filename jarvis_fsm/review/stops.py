"""The stop conditions, as functions of the record. A model says which findings are the same, and never when to stop."""

from collections.abc import Iterator

from jarvis_fsm.model.text import Text
from jarvis_fsm.review.history import sightings
from jarvis_fsm.review.run import Round, Run, Stop
from jarvis_fsm.review.settings import Rules


def stop_after_review(run: Run, rules: Rules) -> Stop | None:
    """The first that holds. A person who continues has overruled all but SC1 for one round, and SC0 too if that was the stop."""
    findings, counted = run.rounds[-1].findings, len(run.rounds) - run.first_round
    overruled = run.overridden[-1] if run.overridden and counted == 1 else None
    seen_in = sightings(run.rounds, rules)
    conditions = (
        (Stop.NO_FINDINGS, not findings),
        (
            Stop.HYGIENE_ONLY,
            overruled is not Stop.HYGIENE_ONLY and not any(finding.is_real for finding in findings),
        ),
        (Stop.REVIEW_ONLY, run.review_only),
        (Stop.TOO_MANY_ROUNDS, counted > rules.rounds),
        (Stop.REPEATED, not overruled and any(len(rounds) >= rules.repeats for rounds in seen_in)),
        (Stop.DIVERGING, counted > 1 and _diverges(run.rounds, seen_in, rules)),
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


def _diverges(rounds: tuple[Round, ...], seen_in: list[set[int]], rules: Rules) -> bool:
    """All new findings are what a healthy round has. They are trouble only where the fixes have just been."""
    previous, latest = rounds[-2:]
    count, fixed = len(latest.findings), {file for fix in previous.fixes for file in fix.files}
    all_new = not any(len(rounds) - 1 in numbers for numbers in seen_in)
    in_fixes = (
        100 * sum(finding.file in fixed for finding in latest.findings) >= rules.diverging_percent * count
    )
    return count > len(previous.findings) or (count >= rules.diverging_findings and all_new and in_fixes)
