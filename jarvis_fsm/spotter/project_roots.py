"""The folders around a project by which Claude Code keeps its settings. Finding them needs no `git`."""

from contextlib import suppress
from pathlib import Path


def git_root(folder: Path) -> Path:
    """The top of the checkout, or the folder itself if it is in none."""
    return next((root for root in (folder, *folder.parents) if (root / ".git").exists()), folder)


def main_checkout(root: Path) -> Path:
    """The checkout that `root` is a worktree of, or else `root`."""
    with suppress(OSError, ValueError):
        record = root / _pointer(root / ".git").removeprefix("gitdir: ")
        # Only the repository's own record is believed, since the worktree would share its approvals.
        if (record / _pointer(record / "gitdir")).samefile(root / ".git"):
            repository = record.resolve().parent.parent
            return repository.parent if repository.name == ".git" else repository
    return root


def _pointer(file: Path) -> str:
    return file.read_text(encoding="utf-8").strip()
