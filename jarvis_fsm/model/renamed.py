"""Keeping the released name of an argument working after it has been renamed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def renamed_arguments(**new_names: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`@renamed_arguments(old="new")` lets a caller pass `old=` for the parameter `new`."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> R:
            return function(*arguments, **{new_names.get(key, key): value for key, value in keywords.items()})

        vars(call)["renamed_arguments"] = new_names
        return call

    return decorate
