"""Everything that a job asks of git. It adds commits, and never pushes, rewrites or stashes."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from loguru import logger

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.system.language import local

MAIN_BRANCHES = ("main", "master")

_BASES = ("origin/HEAD", *(f"{remote}{name}" for name in MAIN_BRANCHES for remote in ("origin/", "")))
_PATHS_ON_STDIN = ("--pathspec-from-file=-", "--pathspec-file-nul")


class GitError(JarvisError):
    pass


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The files as they are on disk, committed or not, apart from the ignored ones."""

    head: str
    tree: str


class TestConvention(Protocol):
    """A project that has such a `file`, `containing` these words, is tested with `command`."""

    @property
    def file(self) -> str: ...
    @property
    def containing(self) -> str: ...
    @property
    def command(self) -> str: ...


class Repository:
    def __init__(self, folder: Path) -> None:
        self.root = folder
        try:
            self.root = Path(self._git("rev-parse", "--show-toplevel"))
            self._git("rev-parse", "--verify", "HEAD")
        except GitError:
            raise JarvisError(
                Text(
                    f"{folder} is not in a git repository with a commit.",
                    f"{folder} はコミットのある git リポジトリではありません。",
                ),
                ErrorCode.BAD_INPUT,
            ) from None
        self._folder = Path(self._git("rev-parse", "--absolute-git-dir"))

    @property
    def branch(self) -> str:
        return self._git("branch", "--show-current") or "HEAD"

    @property
    def head(self) -> str:
        return self._git("rev-parse", "HEAD")

    def tracked(self) -> list[str]:
        """Every file in the last commit."""
        return self._git("ls-tree", "-r", "-z", "--name-only", "HEAD").split("\0")[:-1]

    @contextmanager
    def alone(self) -> Iterator[None]:
        with (self._folder / "jarvis-review.lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise JarvisError(
                    Text(
                        "A review is already running here.",
                        "このリポジトリではすでにレビューが動いています。",
                    ),
                    ErrorCode.ALREADY_RUNNING,
                ) from None
            yield

    def require_clean(self, *, untracked_too: bool) -> None:
        if changes := self._git(
            "status", "--porcelain", f"--untracked-files={'normal' if untracked_too else 'no'}"
        ):
            first = changes.splitlines()[0].strip()
            raise JarvisError(
                Text(
                    f"There is uncommitted work ({first}). Commit it, ignore it or run `git stash -u` first.",
                    f"未コミットの変更があります（{first}）。先にコミットするか、無視するか、`git stash -u` を実行してください。",
                ),
                ErrorCode.WRONG_STATE,
            )

    def require_identity(self) -> None:
        if not self._works("var", "GIT_COMMITTER_IDENT"):
            raise JarvisError(
                Text(
                    "git cannot commit here. Set user.name and user.email with `git config`.",
                    "コミットできません。`git config` で user.name と user.email を設定してください。",
                ),
                ErrorCode.GIT_FAILED,
            )

    def fork_point(self, base: str | None) -> str:
        for name in [base] if base else _BASES:
            if self._works("merge-base", "--end-of-options", name, "HEAD"):
                return self._git("merge-base", "--end-of-options", name, "HEAD")
        shown = base or ", ".join(_BASES)
        raise JarvisError(
            Text(
                f"There is no base “{shown}”. Fetch it, or give another with --base.",
                f"ベース「{shown}」がありません。fetch するか、--base で指定してください。",
            ),
            ErrorCode.NOT_FOUND,
        )

    def diff(self, base: str) -> str:
        return well_formed(
            self._git("diff", "--no-ext-diff", "--no-color", "--stat", "--patch", base, "HEAD", "--")
        )

    def test_command(self, ecosystems: Collection[TestConvention]) -> str:
        for ecosystem in ecosystems:
            for path in filter(Path.is_file, self.root.glob(ecosystem.file)):
                if (
                    ecosystem.containing.encode() in (text := b"\n" + path.read_bytes())
                    and b"no test specified" not in text
                ):
                    return ecosystem.command
        return ""

    def snapshot(self) -> Snapshot:
        """Record the files as they are on disk, through a copy of the index, so that what the user has staged stays."""
        with tempfile.TemporaryDirectory(prefix="jarvis-review-") as scratch:
            index = (
                shutil.copy2(self._folder / "index", scratch)
                if (self._folder / "index").exists()
                else f"{scratch}/index"
            )
            self._git("add", "--all", GIT_INDEX_FILE=index)
            return Snapshot(self._git("rev-parse", "HEAD"), self._git("write-tree", GIT_INDEX_FILE=index))

    def changed(self, old: str, new: str, only: str = "ADMT") -> list[str]:
        listing = self._git(
            "diff-tree", "-r", "-z", "--name-only", "--no-renames", f"--diff-filter={only}", old, new
        )
        return list(filter(None, listing.split("\0")))

    def commit(self, paths: Collection[str], message: str) -> str:
        """These paths alone, whatever else is staged. The repository's hooks run, and may refuse."""
        if present := [path for path in paths if os.path.lexists(self.root / path)]:
            self._on_paths(present, "add")
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            print(message, file=file, flush=True)
            self._on_paths(paths, "commit", "--only", "--cleanup=whitespace", "--file", file.name)
        return self._git("rev-parse", "HEAD")

    def roll_back(self, before: Snapshot) -> None:
        """Undo what has changed on disk since. Uncommitted work from before then comes back as it was."""
        now = self.snapshot()
        if now.head != before.head or now.tree == before.tree:
            return  # if someone has committed, history is never undone
        # An edit that the user made while the fixer ran cannot be told from the fixer's own.
        command = f"`git restore --source {now.tree[:12]} FILE`"
        logger.info(
            "{}",
            local(
                Text(
                    f"Rolling the fix back. {command} recovers any of it.",
                    f"修正を巻き戻します。{command} で復元できます。",
                )
            ),
        )
        added, others = self.changed(before.tree, now.tree, "A"), self.changed(before.tree, now.tree, "DMT")
        for path in added:
            (self.root / path).unlink()
        if others:
            self._on_paths(others, "restore", "--worktree", f"--source={before.tree}")
        if unstaged := {*added, *others} - set(self.changed(before.head, before.tree)):
            self._on_paths(unstaged, "reset", "--quiet")

    def _on_paths(self, paths: Collection[str], *arguments: str) -> None:
        self._git(*arguments, *_PATHS_ON_STDIN, stdin="\0".join(f":(literal){path}" for path in paths))

    def _works(self, *arguments: str) -> bool:
        try:
            self._git(*arguments)
        except GitError:
            return False
        return True

    def _git(self, *arguments: str, stdin: str = "", **variables: str) -> str:
        return run_git(self.root, arguments, stdin, os.environ | variables)


def run_git(
    folder: Path,
    arguments: Sequence[str],
    stdin: str,
    environment: Mapping[str, str],
    options: Sequence[str] = (),
) -> str:
    """In a session of its own, so that Ctrl-C cannot cut a commit in two."""
    try:
        done = subprocess.run(
            ("git", *options, *arguments),
            input=os.fsencode(stdin),
            capture_output=True,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        raise JarvisError(
            Text(f"Cannot run git: {error}", f"git を実行できません: {error}"), ErrorCode.GIT_FAILED
        ) from None
    if done.returncode:
        complaint = (
            f"git {arguments[0]}: "
            + " ".join((done.stderr or done.stdout).decode(errors="replace").split())[-300:]
        )
        raise GitError(Text(complaint, complaint), ErrorCode.GIT_FAILED)
    return os.fsdecode(done.stdout).removesuffix("\n")
