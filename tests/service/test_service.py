import os
import plistlib
import signal
import socket
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support.install import ECHO_REQUEST, eventually

# A service manager that does start the daemon, with the environment that it was called in.
STARTS = """
import subprocess
if {verb!r} in sys.argv:
    daemon = subprocess.Popen({command!r}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    open({pid_file!r}, "a").write(f"{{daemon.pid}} ")
sys.exit({{"is-active": 3, "print": 113}}.get(next(word for word in sys.argv[1:] if word[0] != "-"), 0))
"""


@pytest.fixture
def manager(jarvis):
    pid_file = jarvis.folder / "pids"

    def stand_in(program, verb, source):
        command = [*jarvis.command, "run", "--port", "0", "--input", source]
        runs = jarvis.stand_in(program, STARTS.format(verb=verb, command=command, pid_file=str(pid_file)))
        return lambda: [" ".join(run["arguments"]) for run in runs()]

    yield stand_in
    for pid in pid_file.read_text().split() if pid_file.exists() else ():
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGTERM)
    eventually(lambda: not jarvis.state()["running"])


def test_the_plist_is_whole_with_spaces_and_japanese_in_its_paths(jarvis):
    jarvis.env["PATH"] += ":/opt/a & b"
    job = plistlib.loads(jarvis("service", "install", "--print", "--as", "launchd").stdout.encode())
    assert job["ProgramArguments"] == [str(Path(sys.executable).with_name("jarvis")), "run"]
    assert {key: job["EnvironmentVariables"][key] for key in ("JARVIS_HOME", "PATH")} == {
        key: jarvis.env[key] for key in ("JARVIS_HOME", "PATH")
    }
    assert job["EnvironmentVariables"]["USER"]
    assert (job["ProcessType"], job["KeepAlive"]) == ("Interactive", {"SuccessfulExit": False})
    assert "@" not in str(job)
    assert not jarvis.home.root.exists()


def test_install_starts_the_unit_and_checks_it_from_inside_and_uninstall_removes_it(jarvis, manager):
    calls = manager("systemctl", "restart", "none")
    jarvis.use_agent(ECHO_REQUEST)
    said = jarvis("service", "install", "--as", "systemd").stdout
    assert "✓ claude" in said
    assert "--user enable jarvis-fsm.service" in calls()
    assert jarvis.json("service", "status", "--as", "systemd")[0]["installed"]
    jarvis("service", "uninstall", "--as", "systemd")
    assert "--user disable --now jarvis-fsm.service" in calls()
    assert not list(jarvis.user.rglob("*.service"))


def test_an_agent_that_gets_no_microphone_is_offered_the_login_item(jarvis, manager):
    manager("launchctl", "bootstrap", "mic")
    jarvis.configure(microphone={"device": "no such device"})
    said = jarvis("service", "install", "--as", "launchd", status=1).stdout
    assert "✗ microphone" in said
    assert "--as login-item" in said
    job = plistlib.loads(jarvis("service", "install", "--print", "--as", "login-item").stdout.encode())
    assert job["ProgramArguments"][-3:] == ["-a", "Terminal", str(jarvis.home.root / "Jarvis.command")]


def test_with_no_service_manager_nothing_is_left_behind(jarvis):
    assert "systemctl" in jarvis.fails("service", "install", "--as", "systemd")
    assert not list(jarvis.user.rglob("*.service"))


def test_systemd_hears_ready_then_the_watchdog_then_stopping_and_a_hang_up_reloads(jarvis):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(30)
        jarvis.env |= {"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "600000"}
        daemon = jarvis.start("--dry-run")
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        daemon.process.send_signal(signal.SIGHUP)
        assert [systemd.recv(100) for _ in range(12)] == [b"WATCHDOG=1"] * 12
        daemon.process.terminate()
        assert (
            next(said for said in iter(lambda: systemd.recv(100), b"") if said != b"WATCHDOG=1")
            == b"STOPPING=1"
        )
        assert daemon.process.wait(20) == 0
