import pkgutil
from importlib import import_module

import pytest
from typer.main import get_group
from typer.testing import CliRunner

from jarvis_fsm import cli
from jarvis_fsm.cli.table import COMMANDS
from jarvis_fsm.system.jobs import JOBS


def test_the_table_has_one_row_for_each_command_of_each_module():
    paths = [f"cli.{module.name}" for module in pkgutil.iter_modules(cli.__path__)]
    modules = {
        path: import_module(f"jarvis_fsm.{path}") for path in paths + [f"{job}.commands" for job in JOBS]
    }
    defined = [
        (name, path)
        for path, module in modules.items()
        if hasattr(module, "app")
        for name in get_group(module.app).commands
    ]
    assert sorted(row for rows in COMMANDS.values() for row in rows.items()) == sorted(defined)


def test_help_shows_each_command_under_its_heading_in_the_terminals_language(monkeypatch):
    monkeypatch.setenv("JARVIS_LANG", "ja")
    panels = CliRunner().invoke(cli.app, ["--help"]).output.split("╭")[2:]
    for panel, (heading, rows) in zip(panels, COMMANDS.items(), strict=True):
        assert heading.ja in panel.splitlines()[0]
        assert all(f"│ {name} " in panel for name in rows)


def test_a_mistyped_command_is_refused_with_the_nearest_one():
    result = CliRunner().invoke(cli.app, ["stat"])
    assert result.exit_code == 2
    assert "'state'" in result.output


@pytest.mark.slow
def test_a_command_loaded_alone_has_all_its_subcommands(jarvis):
    root = get_group(cli.app)
    for rows in COMMANDS.values():
        for path in rows.values():
            import_module(f"jarvis_fsm.{path}")
    for name in root.list_commands(None):
        if subcommands := getattr(root.get_command(None, name), "commands", None):
            shown = jarvis(name, "--help").stdout
            assert [one for one in subcommands if f"│ {one} " not in shown] == []


def test_with_json_an_error_ends_with_its_code(jarvis):
    jarvis.write("rules/wake.yaml", "names: []\n")
    plain, scripted = jarvis("state", status=1), jarvis("state", "--json", status=1)
    assert (scripted.stdout, scripted.stderr) == ("", f"{plain.stderr.rstrip()} [bad_settings]\n")
