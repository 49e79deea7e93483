"""What this machine has to run a model with."""

import os
import platform
import re
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from jarvis_fsm.speech.choice import Machine

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_LOOK_SECONDS = 0.25
_IDLE_SHARE = 0.75


def this_machine(engine: str) -> Machine:
    """Only whisper.cpp uses a graphics processor, and only Apple silicon's, through Metal."""
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # the file says "max" when there is no limit
        free = min(free, int(_CONTAINER_LIMIT.read_text()))
    has_gpu = tries_metal(engine) and platform.machine() == "arm64"
    return Machine(free, has_gpu)


def tries_metal(engine: str) -> bool:
    """whisper.cpp does so on any Mac unless it is told not to, though on an Intel one it often fails."""
    return (engine, sys.platform) == ("whisper_cpp", "darwin")


def description() -> str:
    """Tells apart machines that share a cache folder. It leaves out the host's name, which changes with the network."""
    processor = platform.machine()
    with suppress(OSError):
        if named := re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE):
            processor = named[1]
    return f"{processor}, {len(_cores())} cores, {psutil.virtual_memory().total / 2**30:.0f} GB"


def has_idle_cores(wanted: int) -> bool:
    """Whether about this many cores have nothing to do just now."""
    loads, cores = psutil.cpu_percent(_LOOK_SECONDS, percpu=True), _cores()
    idle = sum(1 - loads[core] / 100 for core in cores if core < len(loads))
    return idle >= _IDLE_SHARE * min(wanted, len(cores))


def _cores() -> set[int]:
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set(range(os.cpu_count() or 1))
