"""The one place where optional jobs plug in. Each is a package with four modules.

- `settings` has the types `Rules`, for `rules/JOB.yaml`, and `Config`, for the section that `config/JOB.yaml` adds to the config.
- `commands` has a typer `app`.
- `store` has the `MIGRATIONS` of `data/JOB.db`.
- `job` has a `Job`, which the daemon runs.

A job whose folder has been deleted is simply not there.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

JOBS = tuple(
    name for name in ("spotter", "review") if (Path(__file__).parent.parent / name / "job.py").is_file()
)


def job_modules(part: str) -> dict[str, ModuleType]:
    return {name: import_module(f"jarvis_fsm.{name}.{part}") for name in JOBS}
