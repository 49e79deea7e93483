import json
import sys

import pytest

from tests.support.install import DATA, eventually
from tests.support.model_api import ANSWER

pytestmark = pytest.mark.real


def until_agent_is(jarvis, state):
    eventually(lambda: jarvis.state()["processes"]["agent"] == state)


def gated(jarvis, api):
    """Run `claude` through a wrapper that counts its starts, and holds them while the returned file exists."""
    gate, starts = jarvis.folder / "gate", jarvis.folder / "starts"
    source = f"""import os, sys, time
if "--version" not in sys.argv:
    print("started", file=open({str(starts)!r}, "a"), flush=True)
    while os.path.exists({str(gate)!r}): time.sleep(0.02)
os.execv(sys.argv[1], sys.argv[1:])"""
    api.agent["command"] = [sys.executable, "-c", source, *api.agent["command"]]
    jarvis.configure(agent=api.agent)
    return gate, lambda: starts.exists() and len(starts.read_text().split())


def test_a_call_is_answered_by_the_process_that_was_waiting(jarvis, api):
    gate, starts = gated(jarvis, api)
    jarvis.start()
    until_agent_is(jarvis, "idle")
    assert (starts(), api.requests) == (1, [])
    gate.touch()
    jarvis.say("ジャービス、まとめて")
    assert jarvis.settled(1)[0]["state"] == "posted"
    eventually(lambda: starts() == 2)


def test_an_edit_during_an_answer_applies_after_it_and_no_history_is_lost(jarvis, api):
    jarvis.start()
    until_agent_is(jarvis, "idle")
    api.flowing.clear()
    jarvis.say("ジャービス、最初の質問を教えて")
    eventually(lambda: jarvis.state()["fires"][0]["answer"])
    jarvis.write("config/system_prompt.md", "NEW-SYSTEM-PROMPT")
    (pending,) = eventually(lambda: jarvis.state()["pending"])
    assert pending["text"]["en"] == "system_prompt: applies after this answer"
    api.flowing.set()
    assert jarvis.settled(1)[0]["answer"] == "".join(ANSWER)
    eventually(lambda: not jarvis.state()["pending"])
    jarvis.say("ジャービス、次の質問を教えて")
    jarvis.settled(2)
    first, second = (body for _, body in api.requests)
    assert "NEW-SYSTEM-PROMPT" not in first
    assert all(text in second for text in ("NEW-SYSTEM-PROMPT", "Q: 最初の質問を教えて", ANSWER[1]))


def test_two_edits_during_a_start_both_land(jarvis, api):
    gate, starts = gated(jarvis, api)
    gate.touch()
    jarvis.start()
    until_agent_is(jarvis, "starting")
    jarvis.write("config/system_prompt.md", "FIRST-EDIT")
    eventually(lambda: jarvis.state()["pending"])
    jarvis.configure(agent=api.agent | {"model": "haiku"})
    eventually(lambda: len(jarvis.state()["pending"][0]["keys"]) == 2)
    assert jarvis.state()["pending"][0]["when"] == "starting"
    gate.unlink()
    eventually(lambda: not jarvis.state()["pending"])
    assert starts() == 2
    gate.touch()  # so that only the waiting process can answer
    jarvis.say("ジャービス、まとめて")
    jarvis.settled(1)
    ((_, body),) = api.requests
    assert "FIRST-EDIT" in body
    assert "haiku" in json.loads(body)["model"]


def test_the_old_model_and_microphone_stay_when_the_new_ones_fail(jarvis, microphone):
    microphone.plug_in()
    jarvis.start("--dry-run", source="mic")
    eventually(lambda: jarvis.state()["input"]["state"] == "listening", 120)
    jarvis.configure(speech={"model": "/no/such/model.bin"}, microphone={"device": "no such microphone"})
    eventually(lambda: [pending["when"] for pending in jarvis.state()["pending"]] == ["failed", "failed"])
    microphone.play(DATA / "noise/floor.flac")
    microphone.play(DATA / "speech/call.ogg")
    assert jarvis.settled(1, 120)[0]["state"] == "posted"

    jarvis.configure(speech={"language": "en"}, microphone={"device": "pulse"})
    eventually(lambda: not jarvis.state()["pending"] and jarvis.state()["input"]["name"] == "pulse", 120)
    microphone.play(DATA / "speech/request.ogg")
    transcript = f"transcripts/{jarvis.state()['day']}.jsonl"
    _, line = eventually(lambda: len(lines := jarvis.exported(transcript)) == 2 and lines, 120)
    assert (line["source"], line["text"].isascii()) == ("pulse", True)
