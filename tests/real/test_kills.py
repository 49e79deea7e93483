"""`kill -9` at seeded random moments, while the real daemon follows a transcript."""

import random
import time
from collections import Counter

import pytest

from jarvis_fsm.api.address import call_daemon
from tests.support.install import eventually

pytestmark = pytest.mark.real

KILLS = 50
AGENT = 'request=$(/usr/bin/grep -A1 "^<request>" | /usr/bin/tail -1); echo "$request" >> "$0"; echo "Re: $request"; /bin/sleep 0.03'


def test_fifty_kills_lose_nothing_and_ask_nothing_twice(jarvis):
    chance, asked, talk = (
        random.Random(7),
        jarvis.folder / "asked",
        jarvis.transcript("ジャービス、学習モード"),
    )
    jarvis.use_agent(["/bin/sh", "-c", AGENT, str(asked)])
    jarvis.write("rules/modes.yaml", {"learning": {"tokens_per_day": 10**8}})
    jarvis.env["TZ"] = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"  # about noon, far from midnight
    lines, seen, spent = 1, {}, 0
    for kill in range(KILLS):
        daemon = jarvis.start(source=talk)
        state = jarvis.state()
        fires = {fire["id"]: fire for fire in state["fires"]}
        assert all(fires[fire_id]["answer"] == answer for fire_id, answer in seen.items())
        assert state["budget"]["spent"] >= spent
        seen |= {fire_id: fire["answer"] for fire_id, fire in fires.items() if fire["state"] == "posted"}
        spent = state["budget"]["spent"]
        said = [
            f"ジャービス、質問{kill}を教えて",
            *([f"ジャービス、カレーを{kill}皿頼んで", "呼んでない"] * (kill % 8 == 0)),
        ]
        with talk.open("a", encoding="utf-8") as file:
            file.writelines(f"{text}\n" for text in said)
        lines += len(said)
        time.sleep(chance.uniform(0, 0.3))
        daemon.kill()
    jarvis.start(source=talk)
    eventually(lambda: len(jarvis.exported(f"transcripts/{state['day']}.jsonl")) == lines)
    fires, state = jarvis.settled(KILLS), jarvis.state()

    assert state["mode"]["state"] == "learning"
    assert max(Counter(asked.read_text().split()).values()) == 1
    assert [fire["request"] for fire in fires if "質問" in fire["request"]] == [
        f"質問{kill}を教えて" for kill in range(KILLS)
    ]
    interrupted = [fire for fire in fires if fire["state"] == "failed"]
    assert interrupted
    assert all(fire["problem"]["cause"] == "interrupted" and fire["tokens"] > 1500 for fire in interrupted)
    charges = jarvis.exported("tokens.jsonl")
    assert (
        state["budget"]["spent"]
        == sum(fire["tokens"] for fire in fires)
        == sum(charge["tokens"] for charge in charges)
    )
    assert "カレー" in (jarvis.home.rules / "learned.yaml").read_text(encoding="utf-8")

    def exports():
        return {
            path: path.read_bytes()
            for pattern in ("*.jsonl", "*.md")
            for path in jarvis.home.data.rglob(pattern)
        }

    before = exports()
    call_daemon(jarvis.home, "export", {})
    assert exports() == before
