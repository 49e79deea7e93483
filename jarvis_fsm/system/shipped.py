"""The default files that come with Jarvis."""

from functools import cache
from pathlib import Path


@cache
def default_text(file: str) -> str:
    """A wheel carries the defaults inside the package; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    root = package / "defaults" if (package / "defaults").is_dir() else package.parent
    return (root / file).read_text(encoding="utf-8")
