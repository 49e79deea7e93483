"""Jarvis: a meeting assistant that listens locally and answers only when called by name.

The public names are imported on first use, because the Spotter hook imports this package at every turn.
"""

from importlib import import_module as _import_module

from jarvis_fsm.compat import finder as _finder

__version__ = "0.1.0"

__all__ = [
    "Account",
    "BudgetState",
    "Card",
    "Cause",
    "Changes",
    "ErrorCode",
    "Explanation",
    "Fact",
    "FireState",
    "Jarvis",
    "JarvisError",
    "Judge",
    "Kind",
    "LearnedRule",
    "Match",
    "Meeting",
    "Mode",
    "Reply",
    "State",
    "Status",
    "Task",
    "Text",
    "Verdict",
]

TYPE_CHECKING = False  # type checkers take it as true, and `typing` is slow to import
if TYPE_CHECKING:
    from jarvis_fsm.api.results import (
        Card,
        Changes,
        Explanation,
        Fact,
        LearnedRule,
        Match,
        Meeting,
        Reply,
        State,
        Status,
        Task,
    )
    from jarvis_fsm.client import Jarvis
    from jarvis_fsm.hearing import Judge
    from jarvis_fsm.model.answer import Cause
    from jarvis_fsm.model.errors import ErrorCode
    from jarvis_fsm.model.states import Account, BudgetState, FireState, Mode
    from jarvis_fsm.model.text import JarvisError, Text
    from jarvis_fsm.model.verdict import Kind, Verdict
else:
    _MODULES = {
        "api.results": (
            "Card",
            "Changes",
            "Explanation",
            "Fact",
            "LearnedRule",
            "Match",
            "Meeting",
            "Reply",
            "State",
            "Status",
            "Task",
        ),
        "client": ("Jarvis",),
        "hearing": ("Judge",),
        "model.answer": ("Cause",),
        "model.errors": ("ErrorCode",),
        "model.states": ("Account", "BudgetState", "FireState", "Mode"),
        "model.text": ("JarvisError", "Text"),
        "model.verdict": ("Kind", "Verdict"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(_import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_finder.install()
