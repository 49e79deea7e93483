"""A review in words and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import Text
from jarvis_fsm.review.finding import Finding, flat
from jarvis_fsm.review.run import ReviewState, Run, Stop
from jarvis_fsm.review.settings import Rules
from jarvis_fsm.review.stops import warnings

_REASONS = {
    Stop.NO_FINDINGS: Text("no findings", "指摘はありません"),
    Stop.HYGIENE_ONLY: Text("only hygiene is left", "残りは軽微な指摘だけです"),
    Stop.TOO_MANY_ROUNDS: Text(
        "too many rounds; the change may need splitting", "ラウンドの上限です。変更の分割を検討してください"
    ),
    Stop.REPEATED: Text("the same fault keeps coming back", "同じ不具合が繰り返し指摘されています"),
    Stop.DIVERGING: Text("the fixes are raising new findings", "修正が新たな指摘を生んでいます"),
    Stop.TESTS_FAIL: Text(
        "the tests fail; the commits are kept", "テストが失敗しました。コミットは残しています"
    ),
    Stop.REVIEW_ONLY: Text("nothing was changed", "何も変更していません"),
    Stop.ERROR: Text("it could not go on", "続行できませんでした"),
    Stop.INTERRUPTED: Text("no fix is left half applied", "中途半端な修正は残っていません"),
}
_DOING = {
    ReviewState.REVIEWING: Text("reviewing", "レビュー中"),
    ReviewState.FIXING: Text("fixing", "修正中"),
    ReviewState.TESTING: Text("testing", "テスト中"),
}
KILLED = Text(
    "It was killed. Look at `git status`, then run `jarvis review --continue`.",
    "強制終了されました。`git status` を確認し、`jarvis review --continue` を実行してください。",
)


def progress(run: Run, state: ReviewState | None = None) -> Text:
    state = state or run.state
    number = len(run.rounds) + (state is ReviewState.REVIEWING)
    text = _round(number) + _DOING[state]
    if state is ReviewState.FIXING and run.open_findings:
        last = run.rounds[-1]
        text += f" {len(last.fixes) + 1}/{len(last.findings)} {_place(run.open_findings[0])}"
    return text


def summary(run: Run) -> Iterator[Text]:
    """The head of the report, which is also the card."""
    assert run.stop
    yield Text("Stopped: ", "停止理由: ") + f"{run.stop}, " + _REASONS[run.stop]
    if run.stop in (Stop.ERROR, Stop.INTERRUPTED):
        yield progress(run, run.stopped_in) + (". " + run.problem if run.problem else "")
    figures = (
        len(run.rounds),
        len(run.commits),
        len(run.open_findings),
        len(run.fixes) - len(run.commits),
        f"{run.tokens:,}",
    )
    yield Text(
        "Rounds: {}. Commits: {}. Open: {}. Skipped: {}. Tokens: {}".format(*figures),
        "ラウンド: {}、コミット: {}、未対応: {}、見送り: {}、トークン: {}".format(*figures),
    )
    if dropped := len(run.dropped):
        yield Text(f"Dropped findings: {dropped}", f"除外した指摘: {dropped}")
    yield Text("Tests: ", "テスト: ") + _tests(run)
    if overridden := ", ".join(run.overridden):
        yield Text(
            f"You overrode {overridden} with --continue.",
            f"--continue で {overridden} を上書きして続行しました。",
        )


def report(run: Run, rules: Rules, *, every_round: bool = False) -> Iterator[Text | str]:
    """With the reviewer's prose from the last round, or from every one."""
    prose = [(number, one.prose) for number, one in enumerate(run.rounds, 1)]
    yield from summary(run)
    sections: list[tuple[Text, Sequence[Text | str]]] = [
        (Text("Commits", "コミット"), [f"{fix.commit[:10]} {fix.subject}" for fix in run.commits]),
        (Text("Test output", "テストの出力"), [*run.test_output.splitlines()]),
        (Text("Open findings", "未対応の指摘"), [_told(finding) for finding in run.open_findings]),
        (
            Text("Skipped findings", "見送った指摘"),
            [_told(fix.finding) + "\n    " + fix.why_skipped for fix in run.fixes if fix.why_skipped],
        ),
        (
            Text("Dropped findings", "除外した指摘"),
            [_told(drop.finding) + "\n    " + _round(number) + drop.why for number, drop in run.dropped],
        ),
        *(
            (_round(number) + Text("the reviewer's words", "レビュー役の所見"), _quoted(text))
            for number, text in (prose if every_round else prose[-1:])
        ),
        (Text("The reply that could not be used", "使えなかった応答"), _quoted(run.bad_reply)),
        (Text("Warnings", "警告"), [f"{code}: " + text for code, text in warnings(run, rules)]),
        (Text("Next steps", "次にすること"), [*_next_steps(run)]),
    ]
    for heading, rows in sections:
        if rows:
            yield "\n" + heading
            yield from ("  " + row for row in rows)


def as_json(run: Run, rules: Rules) -> dict[str, Any]:
    assert run.stop
    return {
        "stop": run.stop,
        "reason": to_plain(run.problem or _REASONS[run.stop]),
        "stopped_in": run.stopped_in,
        "rounds": len(run.rounds),
        "commits": [
            {"sha": fix.commit, "subject": fix.subject, "finding": to_plain(fix.finding)}
            for fix in run.commits
        ],
        "tests": _tests(run).en,
        "unverified": run.unverified,
        "open": to_plain(run.open_findings),
        "skipped": [
            to_plain(fix.finding) | {"why": to_plain(fix.why_skipped)} for fix in run.fixes if fix.why_skipped
        ],
        "warnings": [{"code": code, "text": to_plain(text)} for code, text in warnings(run, rules)],
        "overridden": run.overridden,
        "tokens": run.tokens,
        "next_steps": to_plain(list(_next_steps(run))),
        "dropped": [
            to_plain(drop.finding) | {"round": number, "rule": drop.rule, "why": to_plain(drop.why)}
            for number, drop in run.dropped
        ],
        "prose": [one.prose for one in run.rounds],
        "bad_reply": run.bad_reply,
    }


def _tests(run: Run) -> Text:
    last = next((one.tests for one in reversed(run.rounds) if one.tests != "not run"), None)
    if last == "failed":
        return Text("failed", "失敗")
    if run.unverified:
        return Text(
            f"not run, {run.unverified} commits unverified",
            f"未実行。{run.unverified} 件のコミットが未検証です",
        )
    return (
        Text("passed", "成功") if last else Text("not run, since nothing was changed", "変更がないため未実行")
    )


def _next_steps(run: Run) -> Iterator[Text]:
    if run.commits:
        yield Text(
            "Read the commits. `git revert SHA` undoes any one.",
            "コミットを確認してください。`git revert SHA` で個別に戻せます。",
        )
    if run.open_findings or len(run.fixes) > len(run.commits):
        yield Text(
            "Decide on each open or skipped finding.", "未対応と見送りの指摘を一つずつ判断してください。"
        )
    if run.dropped:
        yield Text(
            "Read the dropped findings. None was fixed, and one may still be right.",
            "除外した指摘も確認してください。未修正のままで、正しい指摘が含まれることもあります。",
        )
    if any(one.prose for one in run.rounds[:-1]):
        yield Text(
            "`jarvis review --show 1` has the reviewer's words from every round.",
            "全ラウンドの所見は `jarvis review --show 1` で読めます。",
        )
    if run.state is ReviewState.CONVERGED:
        yield Text("Push when you are satisfied.", "問題がなければ push してください。")
    else:
        yield Text(
            "`jarvis review --continue` goes on from here.",
            "`jarvis review --continue` でここから続行できます。",
        )


def _round(number: int) -> Text:
    return Text(f"Round {number}: ", f"ラウンド {number}: ")


def _told(finding: Finding) -> str:
    labels = (finding.persona, flat(finding.category), finding.severity, finding.justification)
    lines = (
        f"{_place(finding)} ({', '.join(labels)})",
        flat(finding.failure_mode),
        *_quoted(finding.evidence or ""),
        f"→ {flat(finding.mitigation)}",
    )
    return "\n    ".join(lines)


def _quoted(text: str) -> list[str]:
    """Every line is marked, so that none can pass for the report's own."""
    return [f"│ {line}".rstrip() for line in text.rstrip().splitlines()]


def _place(finding: Finding) -> str:
    return flat(f"{finding.file}:{finding.line} {finding.slug}")
