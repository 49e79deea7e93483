"""A worktree for the agent, in a repository of its own that only borrows the user's objects.

A worktree of the user's repository would share its branches, stash, config and hooks with the agent.
"""

import hashlib
import os
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from jarvis_fsm.jobs.repository import run_git

# Set inside a git hook, where they would point every command below at the user's repository.
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_NO_PROGRAMS = ("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false")

Fingerprint = tuple[int, str]  # a file's mode, and its hash or where it leads


class Worktree:
    def __init__(self, source: Path, base: str, branch: str, folder: Path) -> None:
        """Makes nothing yet. Everything goes in `folder`."""
        self._source, self._base, self._branch, self._folder = source, base, branch, folder
        self.path, self._repository = folder / "files", folder / "repository"
        self._before: dict[str, Fingerprint] = {}
        self._own_git_folder = ""

    def create(self) -> None:
        self._folder.mkdir(parents=True)
        bare = ("--bare", "--shared", "--template=", "--origin=origin")
        _git(self._folder, "clone", *bare, "--", str(self._source), str(self._repository))
        _git(self._repository, "config", "--remove-section", "remote.origin")  # so there is nowhere to push
        exclude = self._source / _git(self._source, "rev-parse", "--git-path", "info/exclude")
        if exclude.is_file():
            (self._repository / "info").mkdir(exist_ok=True)
            shutil.copy(exclude, self._repository / "info")
        _git(self._repository, "worktree", "add", "-b", self._branch, str(self.path), self._base)
        self._own_git_folder = _git(self.path, "rev-parse", "--absolute-git-dir")
        self._before = dict(self._fingerprints())

    def changed(self) -> list[str]:
        """Read from the disk, since git can be told to overlook a file. One beside the worktree starts with `..`."""
        now = dict(self._fingerprints())
        return sorted(name for name in now.keys() | self._before if now.get(name) != self._before.get(name))

    def has_moved(self) -> bool:
        """Whether the agent has committed, or gone to another commit."""
        return set(self._git("rev-parse", "HEAD", f"refs/heads/{self._branch}").split()) != {self._base}

    def ignored(self) -> set[str]:
        """The new files that git ignores."""
        self._git("read-tree", self._base)  # whatever the agent has staged
        return set(self._git("ls-files", "-z", "--others", "--ignored", "--exclude-standard").split("\0"))

    def stage(self, names: Collection[str]) -> list[str]:
        """Stage these alone. Returns those that git sees a change in."""
        self._git("read-tree", self._base)
        present = dict(self._fingerprints(hashed=False))
        for option, wanted in (("--force-remove", False), ("--add", True)):
            listing = "".join(f"{name}\0" for name in names if (name in present) is wanted)
            self._git("update-index", option, "-z", "--stdin", stdin=listing)
        return self._git("diff-index", "--cached", "-z", "--name-only", self._base).split("\0")[:-1]

    def deliver(self, message: str) -> None:
        """Commit what is staged, and give the user's repository that branch. Nothing else is ever written there."""
        identity: dict[str, str] = {}
        for role in ("AUTHOR", "COMMITTER"):  # the repository's own config may set them
            name, _, rest = _git(self._source, "var", f"GIT_{role}_IDENT").partition(" <")
            identity |= {f"GIT_{role}_NAME": name, f"GIT_{role}_EMAIL": rest.partition(">")[0]}
        commit = self._git(
            "commit-tree", self._git("write-tree"), "-p", self._base, stdin=message, **identity
        )
        self._git("update-ref", ref := f"refs/heads/{self._branch}", commit)
        only_this = (
            "--no-tags",
            "--no-write-fetch-head",
            "--no-auto-gc",
            "--no-recurse-submodules",
            "--no-prune",
        )
        _git(self._source, "fetch", *only_this, "--", str(self._repository), f"{ref}:{ref}")

    def remove(self) -> None:
        for parent, folders, _ in os.walk(self._folder):  # a build may leave folders read-only
            for path in (Path(parent, name) for name in folders):
                if not path.is_symlink():
                    with suppress(OSError):
                        path.chmod(stat.S_IRWXU)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _fingerprints(self, *, hashed: bool = True) -> Iterator[tuple[str, Fingerprint]]:
        waiting = [path for path in self._folder.iterdir() if path != self._repository]
        while waiting:
            mode, content = (path := waiting.pop()).lstat().st_mode, ""
            if stat.S_ISDIR(mode):
                waiting += path.iterdir()
                continue
            if stat.S_ISLNK(mode):
                content = str(path.readlink())
            elif stat.S_ISREG(mode) and hashed:
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").hexdigest()
            yield os.path.relpath(path, self.path), (mode, content)

    def _git(self, *arguments: str, stdin: str = "", **variables: str) -> str:
        """Never through the worktree's `.git` file, which the agent can rewrite."""
        places = {"GIT_DIR": self._own_git_folder, "GIT_WORK_TREE": str(self.path)}
        return _git(self.path, *arguments, stdin=stdin, **places, **variables)


def _git(folder: Path, *arguments: str, stdin: str = "", **variables: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATIONS}
    return run_git(folder, arguments, stdin, environment | variables, _NO_PROGRAMS)
