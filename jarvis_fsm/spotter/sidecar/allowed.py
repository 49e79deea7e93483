"""The paths that `work` may change, and what counts as leaving them."""

import os
import stat
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.sidecar.machine import Breach


def allowed_path(given: str, project: Path, root: Path, tracked: Collection[str]) -> str:
    """`given` starts at `project`. The result starts at the repository's `root`, and is spelled as git spells it."""
    path = project / given
    # The root may be reached through a link, as /tmp is on a Mac. A link inside the repository is not followed.
    top = next((folder for folder in (*reversed(path.parents), path) if folder.resolve() == root), None)
    if not given.strip() or top is None or ".." in path.parts or _is_git_data(path.relative_to(top).parts):
        raise JarvisError(
            Text(
                f"Cannot allow “{given}”. Name a file or folder inside {root}, without `..` or `.git`.",
                f"「{given}」は許可できません。{root} の中のファイルかフォルダを、`..` や `.git` を含めずに指定してください。",
            ),
            ErrorCode.BAD_INPUT,
        )
    spelled = PurePosixPath()
    below = [name.split("/") for name in tracked]
    for part in path.relative_to(top).parts:  # a Mac's terminal may give ガ as カ and a mark
        names = {parts[0] for parts in below if parts}
        twins = (name for name in sorted(names) if normalize("NFC", name) == normalize("NFC", part))
        spelled /= part if part in names else next(twins, normalize("NFC", part))
        below = [parts[1:] for parts in below if parts[:1] == [spelled.name]]
        if (root / spelled).is_symlink():
            raise JarvisError(
                Text(
                    f"Cannot allow “{given}”, since {spelled} is a link. Name what it leads to.",
                    f"{spelled} はリンクのため、「{given}」は許可できません。リンク先を指定してください。",
                ),
                ErrorCode.BAD_INPUT,
            )
    return str(spelled)


def breach_of(changed: str, allowed: Collection[str], worktree: Path) -> Breach | None:
    """What is wrong with a change to this path, if anything."""
    path = worktree / changed
    if _is_git_data(PurePosixPath(changed).parts):
        return Breach.GIT_DATA
    if not _is_inside(changed, allowed):
        return Breach.OUTSIDE
    if path.is_symlink():
        as_written = os.path.normpath(PurePosixPath(changed).parent / path.readlink())
        in_the_end = os.path.relpath(os.path.realpath(path), worktree.resolve())
        return (
            None if _is_inside(as_written, allowed) and _is_inside(in_the_end, allowed) else Breach.LINK_OUT
        )
    if path.exists() and stat.S_IFMT(path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
        return Breach.NOT_A_FILE
    return None


def _is_inside(name: str, allowed: Collection[str]) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and any(map(path.is_relative_to, allowed))


def _is_git_data(parts: Collection[str]) -> bool:
    return any(part.casefold() == ".git" for part in parts)
