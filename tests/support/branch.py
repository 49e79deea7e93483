"""A real git repository on a feature branch, with stand-ins for the reviewer and the fixer."""

import json
import shutil
import subprocess

from tests.support.install import python

REVIEWER = """
import json, pathlib, sys
path = pathlib.Path(sys.argv[1])
first, *rest = json.loads(path.read_text())
path.write_text(json.dumps(rest))
print(first if isinstance(first, str) else json.dumps({"findings": first}))
"""
# The mitigation is the Python that applies it.
FIXER = "import json, sys; exec(json.loads(sys.stdin.read().split('<finding>')[-1].split('</finding>')[0])['mitigation']); print('I refuse.')"


def finding(failure_mode, file="a.py", **fields):
    """With only the fields that a reviewer must give."""
    return {
        "id": "1",
        "persona": "Staff",
        "category": "E1",
        "slug": "a-fault",
        "file": file,
        "line": 1,
        "line_source": "source",
        "severity": "Factual",
        "justification": "Reachable",
        "confidence": "high",
        "blast": "Local",
        "failure_mode": failure_mode,
        "mitigation": f"open({file!r}, 'a').write('fixed')",
    } | fields


def full_finding(failure_mode, file="a.py", **fields):
    optional = {"evidence": "return 1 / count", "is_race": False, "drop_signal": "", "repeats": ""}
    return finding(failure_mode, file, **optional | fields)


def reply(prose, *findings):
    return json.dumps({"prose": prose, "findings": findings})


class Branch:
    def __init__(self, jarvis):
        self.jarvis, self.root = jarvis, jarvis.folder / "私の repo"
        self._replies = jarvis.folder / "replies.json"
        self.root.mkdir()
        (jarvis.bin / "git").symlink_to(shutil.which("git"))
        (jarvis.user / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        jarvis.cwd = self.root
        self.git("init", "--initial-branch", "main")
        self.commit("b.py", "base\n")
        self.git("switch", "--create", "feature")
        self.commit("a.py", "return 1 / count\n")
        self.began = self.git("rev-parse", "HEAD")
        self.config = {
            "reviewer": {"backend": "command", "command": [*python(REVIEWER), str(self._replies)]},
            "fixer": {"backend": "command", "command": python(FIXER)},
        }
        jarvis.configure(review=self.config)

    def git(self, *arguments):
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            env=self.jarvis.env,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        return done.stdout.strip()

    def commit(self, file, text):
        (self.root / file).write_text(text)
        self.git("add", file)
        self.git("commit", "--message", f"add {file}")

    def expect(self, *rounds):
        self._replies.write_text(json.dumps(rounds))

    def review(self, *rounds, options=(), status=0):
        self.expect(*rounds)
        (report,) = self.jarvis.json("review", *options, status=status)
        assert json.loads(self._replies.read_bytes()) == [], "it stopped early"
        return report

    @property
    def new_commits(self):
        """Oldest first. It also shows that history was only added to."""
        self.git("merge-base", "--is-ancestor", self.began, "HEAD")
        return self.git("log", "--reverse", "--format=%s", f"{self.began}..").splitlines()
