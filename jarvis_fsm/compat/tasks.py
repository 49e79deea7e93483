"""Released functions from before each task had a module of its own."""

from dataclasses import dataclass, replace

from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.hearing.request import Key, parse_request
from jarvis_fsm.hearing.when import When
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


def write_minutes(self: Answering, span: TimeSpan | None) -> None:
    self.begin(TaskName.MINUTES, span)


def look_up(self: Answering, fire: Fire) -> None:
    self.answer_this(fire, TaskName.LOOK_UP)


def for_minutes(self: Fires, span: TimeSpan | None) -> Fire:
    return replace(self.for_task(TaskName.MINUTES, span), covered=span)
