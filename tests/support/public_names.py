"""Lists what a program can import from the installed Jarvis. Run it at a release to write that release's snapshot:

python -m tests.support.public_names > tests/data/names/RELEASE.txt
"""

import ast
import inspect
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path

import jarvis_fsm


def parameters_of(value):
    """Written as in a `def`, with `=` after those that are optional. None for what takes no arguments of its own."""
    is_ours = inspect.isfunction(inspect.unwrap(value.__init__ if inspect.isclass(value) else value))
    if not is_ours or (
        inspect.isclass(value) and (issubclass(value, Enum) or getattr(value, "_is_protocol", 0))
    ):
        return None
    written, in_keywords = [], False
    for parameter in inspect.signature(value).parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if parameter.kind is parameter.KEYWORD_ONLY and not in_keywords:
            written, in_keywords = [*written, "*"], True
        written.append(parameter.name + "=" * (parameter.default is not parameter.empty))
    return written


def _defined_in(path):
    """The names that the file itself defines, without those that it imports."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))


def _entry(name, value):
    parameters = parameters_of(value) if inspect.isclass(value) or inspect.isroutine(value) else None
    return name if parameters is None else f"{name}({', '.join(parameters)})"


def public_names():
    package = Path(jarvis_fsm.__file__).parent
    for path in sorted(package.rglob("*.py")):
        if path.stem == "__main__":
            continue
        dotted = ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        module = import_module(dotted)
        yield dotted
        for name in dict.fromkeys([*_defined_in(path), *getattr(module, "__all__", ())]):
            if name.startswith("_"):
                continue
            yield _entry(f"{dotted}:{name}", value := getattr(module, name))
            if inspect.isclass(value) and value.__module__ == dotted:
                members = [*(field.name for field in fields(value))] if is_dataclass(value) else []
                for member in dict.fromkeys([*members, *vars(value)]):
                    if not member.startswith("_"):
                        yield _entry(f"{dotted}:{name}.{member}", getattr(value, member, None))


if __name__ == "__main__":
    print("\n".join(public_names()))
