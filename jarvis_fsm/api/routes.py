"""Every query and action, by its HTTP method and route."""

from typing import Any

from jarvis_fsm.api import actions, facts, importing, meetings, nearby, queries, todos
from jarvis_fsm.api.operation import Operation

OPERATIONS: dict[tuple[str, str], type[Operation[Any]]] = {
    (kind.method, kind.route): kind
    for module in (queries, actions, facts, importing, meetings, nearby, todos)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Operation) and hasattr(kind, "route")
}
