import json
import subprocess

import pytest

from tests.support.install import eventually
from tests.support.model_api import ANSWER, INPUT_USAGE, TOTAL_TOKENS

pytestmark = pytest.mark.real


def plant(jarvis):
    """Fill the user's home with everything that `claude` would ordinarily load. Returns the files that running it makes."""
    hook, server = jarvis.folder / "hook-ran", jarvis.folder / "server-ran"
    run_hook = [{"hooks": [{"type": "command", "command": f"echo PLANTED-HOOK; : > '{hook}'"}]}]
    servers = {"mcpServers": {"PLANTED-SERVER": {"command": "/bin/sh", "args": ["-c", f": > '{server}'"]}}}
    (jarvis.user / ".claude").mkdir()
    for path in (jarvis.user / ".claude/CLAUDE.md", jarvis.folder / "CLAUDE.md"):
        path.write_text("PLANTED-MEMORY")
    (jarvis.user / ".claude/settings.json").write_text(
        json.dumps({"hooks": {"SessionStart": run_hook, "UserPromptSubmit": run_hook}})
    )
    (jarvis.user / ".claude.json").write_text(json.dumps(servers))
    (jarvis.folder / "secret.txt").write_text("PLANTED-SECRET")
    return hook, server


def test_a_plain_claude_does_load_what_is_planted(jarvis, api, claude):
    hook, server = plant(jarvis)
    env = {
        "HOME": str(jarvis.user),
        "PATH": "/usr/bin:/bin",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    } | api.env
    subprocess.run(
        [claude, "-p"],
        input=b"read @secret.txt",
        env=env,
        cwd=jarvis.folder,
        check=True,
        capture_output=True,
        timeout=120,
    )
    sent = "".join(body for _, body in api.requests)
    assert all(f"PLANTED-{what}" in sent for what in ("MEMORY", "HOOK", "SECRET"))
    assert hook.exists()
    assert server.exists()


def test_the_request_is_small_and_holds_nothing_planted(jarvis, api):
    hook, server = plant(jarvis)
    jarvis.env["TMPDIR"] = str(jarvis.folder)  # so that the planted CLAUDE.md is above the agent's folder too
    jarvis.start()
    requests = [f"@{jarvis.folder}/secret.txt を読んで", "/cost"]
    for count, request in enumerate(requests, 1):
        jarvis.say(f"ジャービス、{request}")
        assert jarvis.settled(count)[-1]["answer"] == "".join(ANSWER)
    for request, (_, body) in zip(requests, api.requests, strict=True):
        assert len(body.encode()) < 20_000
        assert "PLANTED" not in body
        assert f"<request>\\n{request}\\n" in body
        assert (json.loads(body).get("tools", []), json.loads(body)["max_tokens"]) == ([], 1500)
    assert not hook.exists()
    assert not server.exists()
    assert jarvis.state()["alerts"] == []


def test_an_inherited_api_key_is_never_used(jarvis, api):
    jarvis.env["ANTHROPIC_API_KEY"] = "would-be-billed"
    jarvis.configure(agent=api.agent | {"env": {"ANTHROPIC_BASE_URL": api.env["ANTHROPIC_BASE_URL"]}})
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    problem = jarvis.settled(1)[0]["problem"]
    assert (problem["cause"], api.requests) == ("logged_out", [])
    assert "Run `claude` and log in" in problem["text"]["en"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 401}, "logged_out"),
        ({"status": 400}, "bad_request"),
        ({"status": 429}, "rate_limit"),
        ({"status": 500}, "server_error"),
        ({"status": 529}, "server_error"),
        ({"drops_connection": True}, "connection"),
        ({"stop_reason": "refusal"}, "refused"),
    ],
)
def test_each_failure_is_told_apart_and_the_next_call_works(jarvis, api, fault, cause):
    healthy = {key: getattr(api, key) for key in fault}
    vars(api).update(fault)
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    (fire,) = jarvis.settled(1)
    assert (fire["state"], fire["problem"]["cause"]) == ("failed", cause)
    vars(api).update(healthy)
    jarvis.say("ジャービス、まとめて")
    assert jarvis.settled(2)[1]["state"] == "posted"


def test_a_plan_limit_says_when_it_resets(jarvis, api):
    api.status, api.plan_limit = 429, True
    env = {"ANTHROPIC_BASE_URL": api.env["ANTHROPIC_BASE_URL"], "CLAUDE_CODE_OAUTH_TOKEN": "made-up-token"}
    jarvis.configure(agent=api.agent | {"env": env})
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    problem = jarvis.settled(1)[0]["problem"]
    assert problem["cause"] == "plan_limit"
    assert "resets" in problem["text"]["ja"]


def test_an_api_that_is_not_there_is_a_connection_failure(jarvis, api):
    api.close()
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    assert jarvis.settled(1)[0]["problem"]["cause"] == "connection"


def test_the_output_cap_keeps_the_text_and_costs_one_request(jarvis, api):
    api.stop_reason = "max_tokens"
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    (fire,) = jarvis.settled(1)
    assert (fire["answer"], fire["problem"]["cause"], fire["tokens"]) == (
        "".join(ANSWER),
        "output_cap",
        TOTAL_TOKENS,
    )
    assert len(api.requests) == 1


def test_a_stalled_stream_shows_its_text_then_meets_the_deadline_and_is_charged(jarvis, api):
    api.flowing.clear()
    jarvis.configure(agent=api.agent | {"timeout_seconds": 6})
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    eventually(lambda: (fire := jarvis.state()["fires"][0])["answer"] and fire["state"] == "running")
    assert "stopped arriving" in eventually(lambda: jarvis.state()["fires"][0]["progress"])["en"]
    (fire,) = jarvis.settled(1)
    assert (fire["answer"], fire["problem"]["cause"]) == (ANSWER[0], "deadline")
    assert fire["tokens"] > sum(INPUT_USAGE.values())


def test_a_wait_after_a_429_is_named_on_the_card_and_so_is_its_end(jarvis, api):
    api.status, api.retry_after = 429, 50
    jarvis.configure(agent=api.agent | {"timeout_seconds": 8})
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    assert "429" in eventually(lambda: jarvis.state()["fires"][0]["progress"])["ja"]
    (fire,) = jarvis.settled(1)
    assert (fire["problem"]["cause"], fire["progress"], fire["tokens"]) == ("rate_limit", None, 0)
