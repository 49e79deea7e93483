"""`jarvis service` under a launchd that behaves as its users report."""

import subprocess
import sys

import pytest
import typer

from jarvis_fsm.cli import service
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.service.launchd import LaunchAgent, LoginItem
from jarvis_fsm.system.home import Home

DAEMON = """
import fcntl, os, sys, time
with open(sys.argv[1], "w") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    print(os.getpid(), file=lock, flush=True)
    open(sys.argv[2], "w").close()
    print(flush=True)
    time.sleep(600)
"""
REFUSED = "PermissionError: [Errno 1] Operation not permitted: 'pyvenv.cfg'"


@pytest.fixture(autouse=True)
def _launchctl(mac, monkeypatch):
    """It takes every job, and `bootout` ends nothing that runs under Terminal."""
    mac.program("launchctl", "exit 0")
    monkeypatch.setattr(service, "_START_SECONDS", 0)
    monkeypatch.setattr(service, "_SETTLE_SECONDS", 0)
    monkeypatch.delenv("JARVIS_AGENT", raising=False)


@pytest.fixture
def fetched(monkeypatch):
    models = []
    monkeypatch.setattr("jarvis_fsm.speech.download.check_reachable", lambda model: None)
    monkeypatch.setattr("jarvis_fsm.speech.download.download", lambda model: models.append(model.name))
    return models


@pytest.mark.parametrize(
    ("kind", "act", "is_still_a_login_item"),
    [(LaunchAgent, "uninstall", False), (LoginItem, "install", True), (LaunchAgent, "install", False)],
)
def test_a_login_items_jarvis_is_stopped_with_it(jarvis, kind, act, is_still_a_login_item):
    home = jarvis.home
    LoginItem(home).install()
    home.lock.parent.mkdir(parents=True, exist_ok=True)
    home.address.parent.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-c", DAEMON, home.lock, home.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as daemon:
        try:
            daemon.stdout.readline()
            assert kind(home).is_running()
            getattr(kind(home), act)()
            assert daemon.wait(30) == -15
        finally:
            daemon.kill()
    assert kind(home).script.exists() is is_still_a_login_item


def test_a_start_that_macos_refuses_is_foretold_and_its_log_is_shown(jarvis, fetched, monkeypatch, capsys):
    home = Home(jarvis.user / "Documents/jarvis")
    monkeypatch.setenv("JARVIS_HOME", str(home.root))
    home.log.parent.mkdir(parents=True)
    home.log.with_name("launchd.log").write_text(REFUSED)
    with pytest.raises(JarvisError, match="did not start"):
        service.install()
    said = " ".join(capsys.readouterr().out.split())
    assert ("may not let a service read" in said, REFUSED in said) == (True, True)
    service.logs()
    assert REFUSED in capsys.readouterr().out
    assert (LoginItem(home).warning(), LaunchAgent(jarvis.home).warning()) == (None, None)


@pytest.mark.parametrize(
    ("state", "signal", "error"), [("loading", False, "untested"), ("listening", True, None)]
)
def test_the_model_is_fetched_first_and_an_untested_microphone_is_no_success(
    fetched, monkeypatch, state, signal, error
):
    def daemon(home, route):
        assert fetched == ["small"]
        check = {"id": "microphone", "status": "ok" if signal else "warn", "text": {"en": "", "ja": ""}}
        return {"input": {"state": state, "signal": signal}, "checks": [check]}

    monkeypatch.setattr("jarvis_fsm.api.address.call_daemon", daemon)
    with pytest.raises(JarvisError if error else typer.Exit, match=error) as ended:
        service.install()
    assert error or ended.value.exit_code == 0
