"""Released functions from before each task had a module of its own."""

from dataclasses import dataclass, replace

from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.recall.briefing import brief_answer, brief_summary
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.hearing.request import Key, parse_request
from jarvis_fsm.hearing.when import When
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.rules import Rules


@dataclass(frozen=True, slots=True)
class Request:
    task: TaskName
    keys: tuple[Key, ...]
    refers_back: bool
    when: When | None


def read_request(text: str, rules: Rules) -> Request:
    request = parse_request(text, rules)
    return Request(task_for(text, rules).name, request.keys, request.refers_back, request.when)


def brief(context: Context, fire: Fire, earlier: list[Fire], limit: int) -> tuple[Fire, Question, int]:
    briefing = (brief_summary if fire.task is TaskName.SUMMARY else brief_answer)(
        context, fire, earlier, limit
    )
    details = {"partial": briefing.partial}
    fire = replace(fire, passages=briefing.passages, covered=briefing.covered, details=details)
    return fire, briefing.question, briefing.tokens


def write_minutes(self: Answering, span: TimeSpan | None) -> None:
    self.begin(TaskName.MINUTES, span)


def look_up(self: Answering, fire: Fire) -> None:
    self.answer_this(fire, TaskName.LOOK_UP)


def for_minutes(self: Fires, span: TimeSpan | None) -> Fire:
    return replace(self.for_task(TaskName.MINUTES, span), covered=span)
