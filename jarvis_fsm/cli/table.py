"""Every command, under its heading in `jarvis --help`. A command's module is imported only when it is needed."""

from importlib import import_module
from typing import Any

from typer.core import TyperGroup
from typer.main import get_group

from jarvis_fsm.model.text import Text
from jarvis_fsm.system.jobs import JOBS
from jarvis_fsm.system.language import local

# Each row is a command, and the module whose typer `app` has it.
COMMANDS: dict[Text, dict[str, str]] = {
    Text("Get started", "はじめる"): {
        "setup": "cli.setup",
        "demo": "cli.run",
        "run": "cli.run",
        "open": "cli.control",
        "service": "cli.service",
    },
    Text("Ask and look back", "質問する・振り返る"): {
        "ask": "cli.ask",
        "say": "cli.control",
        "search": "cli.meeting",
        "meetings": "cli.meetings",
        "tasks": "cli.tasks",
        "facts": "cli.facts",
        "import": "cli.importing",
        "minutes": "cli.meeting",
        "report": "cli.learning",
    },
    Text("Control Jarvis", "操作する"): {
        "state": "cli.state",
        "mode": "cli.control",
        "pause": "cli.control",
        "resume": "cli.control",
        "budget": "cli.control",
        "reload": "cli.control",
    },
    Text("Correct what it hears", "聞き取りを直す"): {
        "retract": "cli.control",
        "undo": "cli.control",
        "rules": "cli.rules",
        "replay": "cli.replay",
        "calibrate": "cli.speech",
        "models": "cli.speech",
    },
    Text("Manage your data", "データを管理する"): {
        "export": "cli.control",
        "forget": "cli.forget",
        "backup": "cli.backup",
        "restore": "cli.backup",
    },
    Text("Find a fault", "不調を調べる"): {
        "doctor": "cli.doctor",
        "devices": "cli.doctor",
        "notify": "cli.notify",
        "diagram": "cli.state",
    },
    Text("Work with Claude Code", "Claude Code と使う"): {
        "mcp": "cli.mcp",
        **{job: f"{job}.commands" for job in JOBS},
    },
}

# A module that adds subcommands to a command of another module.
_EXTENDED_BY = {"rules": "cli.learning"}
_ROWS = {name: (heading, module) for heading, rows in COMMANDS.items() for name, module in rows.items()}


class LazyCommands(TyperGroup):
    """The top-level group. Typer has its own copy of click in some versions, so click's types are `Any` here."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_ROWS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # Typer suggests a near miss from `self.commands`, so an unknown name loads them all.
        for name in [cmd_name] if cmd_name in _ROWS else _ROWS:
            if name not in self.commands:
                self.add_command(_load(name), name)
        return self.commands.get(cmd_name)


def _load(name: str) -> Any:
    heading, module = _ROWS[name]
    if name in _EXTENDED_BY:
        import_module(f"jarvis_fsm.{_EXTENDED_BY[name]}")
    command: Any = get_group(import_module(f"jarvis_fsm.{module}").app).commands[name]
    command.rich_help_panel = local(heading)
    return command
