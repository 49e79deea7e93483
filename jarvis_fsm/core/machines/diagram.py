"""The machines as Mermaid, drawn from their tables."""

from typing import Any

from jarvis_fsm.core.machines import (
    budget,
    fire,
    lesson,
    listening,
    microphone,
    mode,
    process,
    retention,
    timer,
)
from jarvis_fsm.core.machines.table import Table

TABLES: dict[str, Table[Any, Any, Any]] = {
    table.name: table
    for table in (
        mode.TABLE,
        fire.TABLE,
        budget.TABLE,
        listening.TABLE,
        lesson.TABLE,
        microphone.TABLE,
        process.TABLE,
        retention.TABLE,
        timer.TABLE,
    )
}


def mermaid(table: Table[Any, Any, Any]) -> str:
    arrows = (f"    {row.source} --> {row.dest}: {row.label}" for row in table.rows)
    return "\n".join(("stateDiagram-v2", f"    [*] --> {table.initial}", *arrows))


def markdown(names: list[str]) -> str:
    return "\n\n".join(f"## {name}\n\n```mermaid\n{mermaid(TABLES[name])}\n```" for name in names)
