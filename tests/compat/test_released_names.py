"""Whatever a program could import from a release still imports, and takes the same arguments."""

import inspect
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from importlib import import_module

import pytest

from jarvis_fsm.compat.moved import MOVED
from tests.support.install import DATA, ROOT

RELEASED = [line for path in (DATA / "names").iterdir() for line in path.read_text().splitlines()]
ENTRY = re.compile(r"(?P<module>[\w.]+)(?::(?P<name>\w+)(?:\.(?P<member>\w+))?(?:\((?P<parameters>.*)\))?)?")


def check(entry):
    module, name, member, parameters = ENTRY.fullmatch(entry).groups()
    value = import_module(module)
    value = getattr(value, name) if name else value
    if is_dataclass(value) and member in [field.name for field in fields(value)]:
        return
    value = getattr(value, member) if member else value
    if parameters is not None:
        check_arguments(value, parameters.split(", ") if parameters else [])


def check_arguments(function, parameters):
    """Both the fewest arguments and all of them must bind, by position and by name, and to the same parameters."""
    renamed = getattr(function.__init__ if inspect.isclass(function) else function, "renamed_arguments", {})
    signature = inspect.signature(function)
    names = [renamed.get(name.rstrip("="), name.rstrip("=")) for name in parameters]
    required = [name for name, written in zip(names, parameters, strict=True) if written[-1] not in "=*"]
    by_position = names[: names.index("*")] if "*" in names else names
    signature.bind(**dict.fromkeys(required))
    signature.bind(**dict.fromkeys(set(names) - {"*"}))
    assert list(signature.parameters)[: len(by_position)] == by_position
    signature.bind_partial(*by_position)


def test_every_released_name_is_still_there():
    faults = []
    for entry in RELEASED:
        try:
            check(entry)
        except (ImportError, AttributeError, TypeError, AssertionError) as error:
            faults.append(f"{entry}: {error!r}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "entry",
    [
        "jarvis_fsm.daemon.never_was",
        "jarvis_fsm.daemon.vigil:never_was",
        "jarvis_fsm.daemon.vigil:watch_disk(disk)",
        "jarvis_fsm.daemon.vigil:watch_disk()",
        "jarvis_fsm.model.text:Text(ja, en)",
    ],
)
def test_the_check_notices_a_break(entry):
    with pytest.raises((ImportError, AttributeError, TypeError, AssertionError)):
        check(entry)


def test_the_table_lists_only_what_was_released():
    released = {entry.partition("(")[0] for entry in RELEASED}
    assert [
        row for row in MOVED if not re.search(r":.*\.", row) and f"jarvis_fsm.{row}" not in released
    ] == []


def test_an_old_path_gives_the_new_module_itself():
    assert import_module("jarvis_fsm.daemon.keeper") is import_module("jarvis_fsm.daemon.restarting")


def test_a_star_import_brings_the_renamed_names_too():
    program = "from jarvis_fsm.daemon.keeper import *; from jarvis_fsm.core.learning import *; Keeper, MERGE_SECONDS, Learning"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.slow
def test_jarvis_itself_uses_no_old_path():
    program = """
import pkgutil, sys, jarvis_fsm
from jarvis_fsm.compat.moved import MOVED
MOVED.clear()
for module in pkgutil.walk_packages(jarvis_fsm.__path__, "jarvis_fsm."):
    if not module.name.endswith("__main__"):
        __import__(module.name)
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
