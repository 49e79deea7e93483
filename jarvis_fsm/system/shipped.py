"""The default files that come with Jarvis."""

from functools import cache
from pathlib import Path

from jarvis_fsm.system.jobs import JOBS


@cache
def default_text(file: str) -> str:
    """A wheel carries the defaults inside the package; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    root = package / "defaults" if (package / "defaults").is_dir() else package.parent
    sections = [f"config/{job}.yaml" for job in JOBS] if file == "config/jarvis.yaml" else []
    return "\n".join((root / part).read_text(encoding="utf-8") for part in (file, *sections))
