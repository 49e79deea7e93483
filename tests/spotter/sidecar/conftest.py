import os

import pytest
from typer.testing import CliRunner

from jarvis_fsm.spotter.commands import app
from tests.support.checkout import Checkout


@pytest.fixture
def checkout(jarvis, monkeypatch):
    """With this process inside it, and in the environment of `jarvis` alone."""
    checkout = Checkout(jarvis)
    for name in [name for name in os.environ if not name.startswith("PYTEST")]:
        monkeypatch.delenv(name)
    for name, value in jarvis.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(checkout.root)
    return checkout


@pytest.fixture
def spotter(checkout):
    """`jarvis spotter …` in this process. Returns what it prints, and lets its errors through."""

    def run(*arguments):
        done = CliRunner().invoke(app, ["spotter", *map(str, arguments)], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run
