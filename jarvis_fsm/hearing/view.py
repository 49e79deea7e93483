"""A verdict as JSON."""

from typing import Any

from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.verdict import Kind, Verdict


def verdict_view(text: str, verdict: Verdict) -> dict[str, Any]:
    view: dict[str, Any] = {"text": text, "verdict": verdict.kind, "rule": str(verdict.rule)}
    if verdict.kind is Kind.FIRE:
        view["request"] = verdict.request
    extras = {"mode": verdict.mode, "command": verdict.command, "retraction": verdict.retraction}
    where = {
        "file": verdict.rule.file,
        "line": verdict.rule.line,
        "path": to_plain([*verdict.steps, verdict.reason]),
    }
    return view | {key: value for key, value in extras.items() if value} | where
