"""The kinds of request that Jarvis takes. Each is one module here that defines `TASK`, and is found by itself."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from jarvis_fsm.core.tasks.protocol import CardExtras, Task, details_of
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.rules import Rules


@cache
def _tasks() -> dict[TaskName, Task[Any]]:
    """Highest priority first."""
    modules = (import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    tasks: list[Task[Any]] = [module.TASK for module in modules if hasattr(module, "TASK")]
    return {task.name: task for task in sorted(tasks, key=lambda task: -task.priority)}


def task_for(request: str, rules: Rules) -> Task[Any]:
    """There is always one, since the plain answer takes whatever is left."""
    from jarvis_fsm.hearing.request import parse_request  # slow, and not needed to show a card

    parsed = parse_request(request, rules)
    return next(task for task in _tasks().values() if task.takes(parsed, rules))


def task_named(name: TaskName) -> Task[Any]:
    """A stored fire whose task has since been removed is treated as a plain answer."""
    return _tasks().get(name) or _tasks()[TaskName.ANSWER]


def card_of(fire: Fire) -> CardExtras:
    task = task_named(fire.task)
    return task.card(fire, details_of(task, fire))
