import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.install import DESKTOP, eventually, python


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_neither_an_agent_nor_its_children_outlive_a_killed_daemon(jarvis):
    jarvis.use_agent(python("import os, time; os.fork(); print('…', flush=True); time.sleep(600)"))
    daemon = jarvis.start()
    jarvis.say("ジャービス、予定を教えて")
    eventually(lambda: jarvis.state()["fires"][0]["answer"].count("…") == 2)
    children = psutil.Process(daemon.process.pid).children(recursive=True)
    assert len(children) == 3
    daemon.kill()
    eventually(lambda: all(map(is_gone, children)))


@pytest.mark.real  # so that it runs alone: any other daemon would see these processes too
def test_other_whisper_processes_are_warned_of_and_left_alone(jarvis):
    (script := jarvis.folder / "whisper-cli").write_text("input()")
    others = [subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE) for _ in range(2)]
    try:
        jarvis.configure(speech={"warn_at_other_processes": 2})
        daemon = jarvis.start("--dry-run")
        (alert,) = eventually(lambda: jarvis.state()["alerts"])
        daemon.stop()
        assert all(str(other.pid) in alert["text"]["en"] and other.poll() is None for other in others)
    finally:
        for other in others:
            other.communicate(b"\n")


def test_jarvis_own_agent_cannot_start_another_even_in_another_home(jarvis):
    jarvis.use_agent([*jarvis.command, "run", "--input", "none", "--port", "0", "--dry-run"])
    jarvis.start()
    jarvis.say("ジャービス、予定を教えて")
    assert "may not start Jarvis" in jarvis.settled(1)[0]["problem"]["text"]["en"]


@pytest.mark.slow
def test_a_crash_leaves_its_cause_in_the_log(jarvis):
    daemon = jarvis.start("--dry-run")
    daemon.process.send_signal(signal.SIGSEGV)
    daemon.process.wait()
    jarvis.start("--dry-run")
    log = jarvis("service", "logs", "-n", 200).stdout
    assert "Segmentation fault" in log
    assert "did not stop cleanly" in log


def test_a_spell_of_deafness_sends_one_desktop_notification(jarvis):
    sent = jarvis.stand_in(DESKTOP)
    jarvis.configure(microphone={"device": "no such device"}, notify={"deaf_seconds": 1}, language="en")
    jarvis.start("--dry-run", source="mic")
    assert "cannot hear" in eventually(sent)[0]["arguments"][-1]
    (check,) = (
        check for check in jarvis.json("doctor", status=1)[0]["checks"] if check["id"] == "microphone"
    )
    assert (check["status"], len(sent())) == ("fail", 1)
