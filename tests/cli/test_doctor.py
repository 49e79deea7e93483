import json
import socket

import pytest

from jarvis_fsm.settings.load import load
from tests.support.install import ECHO_REQUEST


def findings(jarvis, status):
    (report,) = jarvis.json("doctor", status=status)
    return {check["id"]: (check["status"], check["text"]["en"]) for check in report["checks"]}


def test_each_fault_comes_with_its_mend(jarvis):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        jarvis.configure(
            dashboard={"port": taken.getsockname()[1]},
            microphone={"device": "no such device"},
            notify={"apprise_urls": ["nonsense"]},
        )
        jarvis("state")
        jarvis.home.database.write_bytes(b"rot" * 1000)
        found = findings(jarvis, 1)
    mends = {"claude": "install.sh", "store": "sets it aside", "port": "--port", "outlets": "URL 1"}
    mends["microphone"] = "PortAudio" if "PortAudio" in found["microphone"][1] else "microphone.device"
    assert {name: (found[name][0], mend in found[name][1]) for name, mend in mends.items()} == dict.fromkeys(
        mends, ("fail", True)
    )
    assert found["model"] == ("warn", "Not fetched yet. Run `jarvis models fetch`.")


def test_a_bad_rule_file_with_no_good_version_is_a_finding_and_not_a_crash(jarvis):
    jarvis.write("rules/wake.yaml", "names: [")
    status, text = findings(jarvis, 1)["rules"]
    assert (status, "wake.yaml:1" in text) == ("fail", True)


def test_a_running_daemon_reports_from_its_own_environment(jarvis):
    jarvis.stand_in("agent")
    jarvis.use_agent(["agent"])
    jarvis.start()
    jarvis.env["PATH"] = "/nowhere"
    assert findings(jarvis, 0)["claude"][0] == "ok"


@pytest.mark.slow
def test_setup_saves_the_answers_keeps_the_comments_and_makes_a_test_call(jarvis):
    jarvis("state")
    config = jarvis.home.config / "jarvis.yaml"
    agent = f"backend: command\n  command: {json.dumps(ECHO_REQUEST)}"
    config.write_text(
        config.read_text().replace("  command: [claude]\n", "").replace("backend: claude", agent, 1)
    )
    (persona := jarvis.folder / "私.md").write_text("私は田中", encoding="utf-8")
    said = jarvis("setup", stdin=f"no such device\n{persona}\n+819012345678\nn\ny\n", status=1).stdout
    assert "Re: tell me in one sentence" in said
    saved = load(jarvis.home).settings
    assert (saved.persona, saved.config.notify.imessage_to, saved.config.microphone.device) == (
        "私は田中",
        "+819012345678",
        None,
    )
    assert "# An IANA name" in config.read_text()
