"""Running the examples kept in the rule files."""

from jarvis_fsm import hearing
from jarvis_fsm.model.instant_rules import TaskExample
from jarvis_fsm.model.rules import Example
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict


def label(verdict: Verdict) -> str:
    """A verdict as examples and labelled lines write it: `fire`, `mode:meeting`…"""
    return f"mode:{verdict.mode}" if verdict.kind is Kind.MODE else verdict.kind.value


def failing_examples(judge: "hearing.Judge") -> list[tuple[Example, Verdict]]:
    judged = ((example, judge(example.text)) for example in judge.rules.examples)
    return [(example, verdict) for example, verdict in judged if label(verdict) != example.expect]


def example_faults(judge: "hearing.Judge") -> list[Text]:
    return [
        fault(example, label(verdict)) + Text(f" by {verdict.rule}", f"（{verdict.rule}）")
        for example, verdict in failing_examples(judge)
    ]


def fault(example: Example | TaskExample, got: str) -> Text:
    return f"{example.ref.file}:{example.ref.line}: " + Text(
        f"“{example.text}” should be {example.expect}, but is {got}",
        f"「{example.text}」は {example.expect} のはずですが、{got} になります",
    )
