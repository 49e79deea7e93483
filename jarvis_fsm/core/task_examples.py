"""Running the examples that say which task takes a sentence."""

from jarvis_fsm import hearing
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.hearing.examples import fault, label
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind


def taker(judge: "hearing.Judge", text: str) -> str:
    """The task that would take this line, or the verdict on it if it is no call."""
    verdict = judge(text)
    return task_for(verdict.request, judge.rules).name if verdict.kind is Kind.FIRE else label(verdict)


def task_example_faults(judge: "hearing.Judge") -> list[Text]:
    taken = ((example, taker(judge, example.text)) for example in judge.rules.task_examples)
    return [fault(example, got) for example, got in taken if got != example.expect]
