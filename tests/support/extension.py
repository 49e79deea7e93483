"""Running a copy of Jarvis that has one more file in it, as a contributor would add it."""

import shutil

from tests.support.install import ROOT


def add_file(jarvis, path, source):
    """From now on, the `jarvis` command has `source` at `path` in its package, and no other change."""
    copy = jarvis.folder / "checkout"
    for folder in ("jarvis_fsm", "rules", "config"):
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "jarvis_fsm" / path).write_text(source, encoding="utf-8")
    jarvis.env["PYTHONPATH"] = str(copy)
