"""An import hook that applies the table of moved modules. It costs nothing until an old name is used."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from jarvis_fsm.compat.moved import MOVED

_PACKAGE = "jarvis_fsm."
_CHANGED = {_PACKAGE + row.partition(":")[0] for row in MOVED}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _CHANGED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec
        if new_path := MOVED.get(name.removeprefix(_PACKAGE)):
            return ModuleSpec(name, _Gone(_PACKAGE + new_path))  # type: ignore[arg-type]  # Loader is slow to import
        return None


class _StillThere(SourceFileLoader):
    """Loads a module that has kept its path, but has lost some of its names to other modules."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_old_names(module, self.name)


class _Gone:
    """Makes an old path give the very module that took its place, so that patching one patches both."""

    def __init__(self, new_name: str) -> None:
        self._new_name = new_name

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        module = sys.modules[placeholder.__name__] = import_module(self._new_name)
        _forward_old_names(module, placeholder.__name__)

    def get_code(self, name: str) -> CodeType | None:
        """For `python -m` with the old path."""
        path = import_module(self._new_name).__file__ or ""
        return SourceFileLoader(self._new_name, path).get_code(self._new_name)


def _forward_old_names(module: ModuleType, old_name: str) -> None:
    old_path, earlier = old_name.removeprefix(_PACKAGE), vars(module).get("__getattr__")

    def successor() -> ModuleType:
        return import_module(_PACKAGE + MOVED[old_path]) if old_path in MOVED else module

    def find(name: str) -> Any:
        if place := MOVED.get(f"{old_path}:{name}"):
            return _look_up(place)
        if name == "__all__":  # asked for by `import *`
            rows = (row.partition(":") for row in MOVED)
            moved = (name for path, _, name in rows if path == old_path and name.isidentifier())
            return [*(name for name in vars(successor()) if not name.startswith("_")), *moved]
        if not name.startswith("_") and name in vars(successor()):
            return getattr(successor(), name)
        if earlier:
            return earlier(name)
        raise AttributeError(f"module {old_name!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find
    for row, place in MOVED.items():
        path, _, name = row.partition(":")
        if path == old_path and "." in name:
            owner, member = name.split(".")
            setattr(getattr(module, owner), member, _ForwardedMember(place))


class _ForwardedMember:
    """Stands in a class for a method or property that is now defined elsewhere."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> Any:
        return _look_up(self._place).__get__(instance, owner)


def _look_up(place: str) -> Any:
    path, _, name = place.partition(":")
    return getattr(import_module(_PACKAGE + path), name)
