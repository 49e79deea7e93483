import sys

import pytest

from jarvis_fsm.system.terminal import show


@pytest.mark.parametrize(
    ("is_terminal", "environment", "printed"),
    [
        (True, {}, "\x1b[1;31m[2J了解\x1b[0m\n"),
        (True, {"NO_COLOR": "1"}, "\x1b[1m[2J了解\x1b[0m\n"),
        (True, {"TERM": "dumb"}, "[2J了解\n"),
        (False, {}, "[2J了解\n"),
        (False, {"FORCE_COLOR": "1"}, "\x1b[1;31m[2J了解\x1b[0m\n"),
    ],
)
def test_styles_go_only_where_they_are_wanted_and_the_text_brings_none(
    capsys, monkeypatch, is_terminal, environment, printed
):
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.setenv(name, environment.get(name, ""))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    show("\x1b[2J了解", "bold red")
    assert capsys.readouterr().out == printed
