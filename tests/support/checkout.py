"""A user's checkout with unfinished work of every kind, and a stand-in for the sidecar's agent."""

import json
import os
import shutil
import subprocess

from tests.support.install import python

# The request's text is the Python that does the work.
EDITOR = """
import json, os, pathlib, subprocess, sys
def write(name, text="new"):
    path = pathlib.Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
def git(*arguments):
    subprocess.run(["git", *arguments], check=True, stdout=sys.stderr)
summary = "Done."
exec(json.loads(sys.stdin.read().split("<request>")[-1].split("</request>")[0])["text"])
print(json.dumps({"summary": summary}))
"""
FILES = {
    "src/a.py": "a\n",
    "src/b.py": "b\n",
    "ガイド/c.md": "c\n",
    "README.md": "read\n",
    ".gitignore": "*.log\n",
}


class Checkout:
    def __init__(self, jarvis):
        self.jarvis, self.root = jarvis, jarvis.folder / "私の repo"
        (jarvis.bin / "git").symlink_to(shutil.which("git"))
        (jarvis.user / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        for name, text in FILES.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)
        self.git("init", "--initial-branch", "main")
        self.git("add", ".")
        self.git("commit", "--message", "Begin")
        for text, command in (("stashed", ("stash",)), ("staged", ("add", "README.md"))):
            (self.root / "README.md").write_text(text)
            self.git(*command)
        for name in ("src/b.py", "untracked.txt", "ignored.log"):
            (self.root / name).write_text("dirty")
        jarvis.cwd = self.root
        self.use_agent(EDITOR)

    def use_agent(self, source):
        self.jarvis.configure(spotter={"sidecar": {"backend": "command", "command": python(source)}})

    def git(self, *arguments):
        options = {"cwd": self.root, "env": self.jarvis.env, "encoding": "utf-8"}
        return subprocess.check_output(["git", "-c", "core.quotePath=false", *arguments], **options).strip()

    def everything(self):
        """Each file's mode and bytes, those in .git too: the index, HEAD, refs, stash, config and worktree list."""
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {os.path.relpath(path, self.root): (path.stat().st_mode, path.read_bytes()) for path in paths}

    def differences(self, before):
        """Apart from added objects, which change nothing that the user sees."""
        now = self.everything()
        names = (name for name in now.keys() | before if now.get(name) != before.get(name))
        return sorted(name for name in names if name in before or not name.startswith(".git/objects/"))

    def saved(self):
        return [json.loads(path.read_bytes()) for path in self.jarvis.home.data.glob("sidecar/*.json")]

    def worktrees(self):
        return list(self.jarvis.home.root.glob("worktrees/*"))
