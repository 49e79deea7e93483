"""A machine as a literal table, run by `transitions`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    import transitions

S = TypeVar("S", bound=StrEnum)
T = TypeVar("T", bound=StrEnum)
F = TypeVar("F")


@dataclass(frozen=True, slots=True)
class Transition:
    trigger: StrEnum
    source: StrEnum
    dest: StrEnum
    when: Callable[[Any], bool] | None = None

    @property
    def label(self) -> str:
        return f"{self.trigger} [{self.when.__name__}]" if self.when else self.trigger.value


@dataclass(frozen=True)
class Table(Generic[S, T, F]):
    """States `S` and triggers `T`. Guards look at facts `F`, and the first row whose guard holds is taken."""

    name: str
    initial: S
    rows: tuple[Transition, ...]

    @property
    def states(self) -> list[S]:
        return list(type(self.initial))

    def exits(self, state: S) -> list[Transition]:
        return [row for row in self.rows if row.source is state]


class Machine(Generic[S, T, F]):
    """Answers "where does this trigger lead?". The state itself lives in saved data, so a restart loses none."""

    def __init__(self, table: Table[S, T, F]) -> None:
        self._table, self._states = table, type(table.initial)
        self._rows = {(row.source, row.trigger) for row in table.rows}

    @cached_property
    def _machine(self) -> "transitions.Machine":
        """Built at the first step, which a command that only reads the state seldom takes."""
        import transitions

        return transitions.Machine(
            states=[state.value for state in self._table.states],
            initial=self._table.initial.value,
            transitions=[
                {"trigger": f"on_{row.trigger}", "source": row.source.value, "dest": row.dest.value}
                | ({"conditions": [row.when]} if row.when else {})
                for row in self._table.rows
            ],
            auto_transitions=False,
        )

    def next(self, state: S, trigger: T, facts: F) -> S | None:
        """None when the table allows no such step."""
        if (state, trigger) not in self._rows:
            return None
        self._machine.set_state(state.value)
        moved = self._machine.dispatch(f"on_{trigger}", facts)
        return self._states(self._machine.state) if moved else None
