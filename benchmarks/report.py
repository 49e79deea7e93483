"""How every benchmark prints: Markdown tables for people, then one line of JSON."""

import json
import os
import platform
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Rows = Mapping[str, Mapping[str, object]]


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")),
        platform.machine(),
    )
    return f"{os.cpu_count()} cores of {model}, {platform.system()}, Python {platform.python_version()}"


def report(tables: Mapping[str, Rows]) -> None:
    for title, rows in tables.items():
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        print(f"| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        for name, row in rows.items():
            print(f"| {name} | {' | '.join(str(row.get(column, '')) for column in columns)} |")
        print()
    print(json.dumps({"hardware": hardware(), **tables}, ensure_ascii=False, default=str))
