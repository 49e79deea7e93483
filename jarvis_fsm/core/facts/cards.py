"""What a card about facts keeps, and how it shows a fact."""

from dataclasses import dataclass

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.markdown import as_text

FACTS = TaskName("facts")


@dataclass(frozen=True, slots=True)
class FactDetails:
    """The fact that the card changed, so that retracting the card can change it back. A list has neither."""

    before: Fact | None = None
    after: Fact | None = None


def row(fact: Fact, settings: Settings) -> str:
    return f"- {as_text(fact.text)} ({settings.day_of(fact.at)}, {_number(fact.id)}"


def without_row(answer: str, fact_id: int) -> str:
    return "\n".join(line for line in answer.split("\n") if not line.endswith(_number(fact_id)))


def _number(fact_id: int) -> str:
    return f"#{fact_id})"
