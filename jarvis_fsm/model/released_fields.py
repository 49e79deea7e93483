"""The four fields of `Fire` that were released, and now live in `Fire.details`. Programs may still read and pass them."""

import inspect
from functools import wraps
from typing import Any, TypeVar

from jarvis_fsm.model.answer import Source
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.plain import read_as, to_plain

T = TypeVar("T")

# Each one's type and default, in the order of the released arguments.
_FIELDS: dict[str, tuple[Any, object]] = {
    "partial": (bool, False),
    "part": (Part | None, None),
    "parts_left": (int, 0),
    "sources": (tuple[Source, ...], ()),
}
_POSITIONAL = inspect.Parameter.POSITIONAL_OR_KEYWORD


def with_released_fields(cls: type[T]) -> type[T]:
    initialise = cls.__init__
    parameters = inspect.signature(initialise).parameters.values()
    first = [parameter for parameter in parameters if parameter.kind is _POSITIONAL]
    last = [parameter.replace(kind=_POSITIONAL) for parameter in parameters if parameter not in first]
    released = [
        inspect.Parameter(name, _POSITIONAL, default=default) for name, (_, default) in _FIELDS.items()
    ]
    later_names = [parameter.name for parameter in (*released, *last)]

    @wraps(initialise)
    def initialise_with_them(*arguments: Any, **keywords: Any) -> None:
        keywords.update(zip(later_names, arguments[len(first) :], strict=False))
        if given := {name: to_plain(keywords.pop(name)) for name in _FIELDS if name in keywords}:
            keywords["details"] = {**keywords.get("details", {}), **given}
        initialise(*arguments[: len(first)], **keywords)

    vars(initialise_with_them)["__signature__"] = inspect.Signature([*first, *released, *last])
    for name, member in {
        "__init__": initialise_with_them,
        **{name: _reader(name) for name in _FIELDS},
    }.items():
        setattr(cls, name, member)
    return cls


def _reader(name: str) -> property:
    kind, default = _FIELDS[name]
    return property(lambda fire: read_as(kind, fire.details.get(name, default)))
