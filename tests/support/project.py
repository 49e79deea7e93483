"""A project that Spotter is installed in, and its hooks run as Claude Code runs them."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.install import eventually

LONG_PROMPT = "来週の天気を調べて教えてください"


def mcp_server(*tools, **env):
    return {
        "command": sys.executable,
        "args": [str(Path(__file__).with_name("mcp_server.py")), *tools],
        "env": env,
    }


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def document(name, description, more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\nDo it.\n"


class Project:
    def __init__(self, jarvis):
        self.jarvis, self.root = jarvis, jarvis.folder.resolve() / "私の project"
        self.settings = self.root / ".claude/settings.local.json"
        self.root.mkdir()

    def __call__(self, *arguments, **options):
        return self.jarvis("spotter", *arguments, "--project", self.root, **options)

    def add_skills(self, *names):
        for name in names:
            write(self.root / f".claude/skills/{name}/SKILL.md", document(name, f"Looks up the {name}"))

    def tools(self):
        return sorted(tool["name"] for tool in self.jarvis.json("spotter", "tools", "--project", self.root))

    def hook(self, event, stdin=None, env=(), **fields):
        (group,) = json.loads(self.settings.read_bytes())["hooks"][event]
        message = {"hook_event_name": event, "session_id": "one", "cwd": str(self.root), **fields}
        done = subprocess.run(
            group["hooks"][0]["command"],
            shell=True,
            input=stdin or json.dumps(message).encode(),
            capture_output=True,
            env=self.jarvis.env | dict(env),
            timeout=60,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout or "{}")

    def prompt(self, text=LONG_PROMPT, **fields):
        """What the model is told."""
        return (
            self.hook("UserPromptSubmit", prompt=text, **fields)
            .get("hookSpecificOutput", {})
            .get("additionalContext", "")
        )

    def rows(self, holding):
        return eventually(
            lambda: [
                row
                for card in self.jarvis.state()["job_cards"]
                for row in card["rows"]
                if holding in row["text"]["en"]
            ]
        )
