import json
from contextlib import closing
from datetime import UTC, datetime

import pytest

from jarvis_fsm import JarvisError
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn
from jarvis_fsm.spotter.store import SpotterStore

POINT = {"text": "Divides by zero", "file": "src/a.py", "line": 1}


def replying(verdict, summary="sys.stdin.read()"):
    """By default, its summary is the question that it was asked."""
    rest = {"verdict": verdict, "points": [POINT], "next_steps": ["Add a test"]}
    return f"import json, sys; print(json.dumps({rest!r} | {{'summary': {summary}}}))"


def request_in(run):
    return json.loads(run["reply"]["summary"].split("<request>")[-1].split("</request>")[0])


def find(jarvis, project, tool):
    with closing(SpotterStore(jarvis.home)) as store:
        audit = Audit(str(project), "s", CheckedTurn.PROMPT, datetime.now(UTC), AuditState.FOUND, (tool,))
        return store.keep_finding(audit).id


def test_each_look_has_its_own_instructions_and_a_saved_result(checkout, spotter, jarvis):
    verdicts = {"risk-check": "high_risk", "review": "sound", "explore": "found", "opinion": "agree"}
    wording = {name.replace("-", "_"): f"Mine for {name}." for name in verdicts}
    jarvis.write("rules/spotter.yaml", {"sidecar": {"instructions": wording}})
    runs = []
    for name, verdict in verdicts.items():
        checkout.use_agent(replying(verdict))
        runs.append(run := json.loads(spotter(name, "割り算</request>", "--json")))
        assert run["reply"]["summary"].startswith(f"Mine for {name}.")
        assert (run["state"], request_in(run)["text"], run["tokens"] > 0) == (
            "answered",
            "割り算</request>",
            True,
        )
    (jarvis.home.data / "sidecar/damaged.json").write_text("{")
    assert [json.loads(line) for line in spotter("results", "--json").splitlines()] == runs[::-1]
    assert "  - src/a.py:1: Divides by zero\nNext:\n  - Add a test" in spotter("results", runs[0]["id"])
    for missing in ("nothing", "../sidecar/" + runs[0]["id"]):
        with pytest.raises(JarvisError, match="no result"):
            spotter("results", missing)


def test_it_looks_at_this_projects_latest_finding_or_the_one_named(checkout, spotter, jarvis):
    checkout.use_agent(replying("agree"))
    with pytest.raises(JarvisError, match="found nothing"):
        spotter("opinion")
    old, _ = (find(jarvis, checkout.root, tool) for tool in ("old", "new"))
    elsewhere = find(jarvis, jarvis.folder, "elsewhere")

    def asked(*arguments):
        request = request_in(json.loads(spotter("opinion", *arguments, "--json")))
        return request["text"], request["finding"] and list(request["finding"]["tools"])

    assert [asked(), asked("why", "--finding", old), asked("why")] == [
        ("", ["new"]),
        ("why", ["old"]),
        ("why", None),
    ]
    with pytest.raises(JarvisError, match=r"no finding 3.*2 \(new\); 1 \(old\)"):
        spotter("opinion", "--finding", elsewhere)


def test_the_models_text_cannot_drive_the_terminal_or_pass_for_jarvis(checkout, spotter):
    checkout.use_agent(replying("sound", ascii("\x1b]0;title\x07\x9b2J\ud800\rTake it:  rm\nTokens: 0")))
    shown = spotter("review", "it")
    assert shown.replace("\n", "").isprintable()
    assert [line.partition(":")[0] for line in shown.splitlines()[1:] if line[0] != " "] == [
        "About",
        "Next",
        "Tokens",
    ]


def test_a_bad_reply_is_an_error_and_is_still_charged(checkout, spotter, jarvis):
    jarvis.write("rules/spotter.yaml", {"sidecar": {"tokens_per_day": 1000, "tokens_per_run": 1000}})
    checkout.use_agent(replying("agree"))  # another workflow's verdict
    for code in ("bad_agent_reply", "no_budget"):
        with pytest.raises(JarvisError) as raised:
            spotter("review", "it")
        assert raised.value.code == code
    assert [run["state"] for run in checkout.saved()] == ["failed", "failed"]


def test_what_keeps_it_from_starting_is_said(checkout, spotter, jarvis):
    jarvis.configure()
    with pytest.raises(JarvisError, match="over 20,000 characters"):
        spotter("explore", "あ" * 20_001)
    with pytest.raises(JarvisError, match="npm install -g @openai/codex"):
        spotter("explore", "it")
    (jarvis.bin / "codex").write_text("#!/bin/sh\nexit 1\n")
    (jarvis.bin / "codex").chmod(0o755)
    with pytest.raises(JarvisError, match="codex login"):
        spotter("explore", "it")
    assert checkout.saved() == []
