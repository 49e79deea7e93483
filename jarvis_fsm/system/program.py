"""How another program can start this installation, now and after an upgrade."""

import shutil
import sys
from pathlib import Path


def own_command(script: str, module: str) -> tuple[str, ...]:
    """A link on the PATH is preferred to its target, which may lie in a folder named after a version."""
    beside = Path(sys.executable).parent / script
    if not beside.is_file():
        return sys.executable, "-m", module
    on_path = shutil.which(script)
    return (str(Path(on_path).absolute()) if on_path and beside.samefile(on_path) else str(beside),)
