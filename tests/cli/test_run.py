import json
import socket

import pytest

from tests.support.install import DATA, DESKTOP, ECHO_REQUEST, eventually, python

HANGS = python("import time; print('so far', flush=True); time.sleep(600)")


def test_a_call_becomes_a_card_and_the_controls_work_on_it(jarvis):
    jarvis.use_agent(ECHO_REQUEST)
    daemon = jarvis.start("--mode", "meeting")
    assert jarvis("say", "ジャービス、まとめて").stdout.startswith("fire")
    jarvis.settled(1)
    (state,) = jarvis.json("state")
    (fire,) = state["fires"]
    assert (fire["state"], fire["request"], fire["answer"]) == ("posted", "まとめて", "Re: まとめて")
    assert (state["running"], state["mode"]["state"], state["budget"]["cap"]) == (True, "meeting", 200_000)
    assert state["budget"]["spent"] == fire["tokens"] > 0
    assert state["dashboard_url"] in daemon.output
    assert str(jarvis.home.rules) in daemon.output
    jarvis("retract")
    jarvis("mode", "standby")
    assert daemon.stop() == 0
    state = jarvis.state()
    assert (state["running"], state["dashboard_url"], state["mode"]["state"]) == (
        False,
        None,
        "standby",
    )
    assert state["fires"][0]["state"] == "retracted"


def test_talk_stays_out_of_the_logs_and_every_file_is_private(jarvis):
    daemon = jarvis.start("--dry-run")
    jarvis.say("ジャービス、極秘の件をまとめて")
    jarvis.settled(1)
    assert "running -> posted" in jarvis.home.log.read_text()
    assert "極秘" not in jarvis.home.log.read_text() + daemon.output
    assert [path for path in jarvis.home.root.rglob("*") if path.stat().st_mode & 0o077] == []


def test_without_claude_it_starts_as_a_dry_run_and_says_how_to_install_it(jarvis):
    daemon = jarvis.start()
    jarvis.say("ジャービス、まとめて")
    (fire,) = jarvis.settled(1)
    assert (fire["state"], fire["dry_run"]) == ("posted", True)
    assert "<request>\nまとめて" in fire["prompt"]
    assert "https://claude.ai/install.sh" in daemon.output
    assert "https://claude.ai/install.sh" in jarvis.state()["alerts"][0]["text"]["ja"]


def test_with_no_microphone_it_names_the_mend_and_keeps_the_dashboard_up(jarvis):
    jarvis.configure(microphone={"device": "no such microphone"})
    daemon = jarvis.start("--dry-run", source="mic")
    eventually(lambda: jarvis.state()["input"] and jarvis.state()["input"]["state"] == "unavailable")
    assert "make demo" in daemon.output
    jarvis.say("ジャービス、まとめて")
    assert jarvis.settled(1)[0]["state"] == "posted"


def test_without_portaudio_it_names_the_package(jarvis):
    (jarvis.bin / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    jarvis.env["PYTHONPATH"] = str(jarvis.bin)
    daemon = jarvis.start("--dry-run", source="mic")
    assert eventually(lambda: "apt install libportaudio2" in daemon.output)


def test_a_file_with_exit_at_end_is_answered_whole_whatever_its_dates(jarvis):
    jarvis.use_agent(ECHO_REQUEST)
    calls = [(f"10:0{minute}:00", f"ジャービス、質問{minute}を教えて") for minute in range(6)]
    path = jarvis.transcript(*calls, ("10:05:20", "呼んでない"), ("10:07:00", "ジャービス、予算について"))
    jarvis("run", "--input", path, "--exit-at-end", "--port", 0)
    assert [fire["state"] for fire in jarvis.state()["fires"]] == ["posted"] * 5 + ["retracted", "posted"]


def test_stdin_is_an_input_and_a_bad_line_is_reported_by_number(jarvis):
    done = jarvis(
        "run",
        "--input",
        "-",
        "--exit-at-end",
        "--dry-run",
        "--port",
        0,
        stdin='ジャービス\n{"text"\nまとめて',
    )
    assert done.stderr == "stdin:2: not valid JSON; skipped\n"
    assert [(fire["state"], fire["request"]) for fire in jarvis.state()["fires"]] == [("posted", "まとめて")]


@pytest.mark.slow
def test_a_transcript_is_followed_and_a_restart_fires_no_line_again(jarvis):
    path = jarvis.transcript(("10:00:00", "ジャービス、古い質問を教えて"), "ジャービス、一つ目を教えて")
    daemon = jarvis.start("--dry-run", source=path)
    jarvis.settled(2)
    daemon.kill()
    jarvis.start("--dry-run", source=path)
    with path.open("a", encoding="utf-8") as file:
        print(json.dumps({"text": "ジャービス、二つ目を教えて"}), file=file)
    assert [fire["state"] for fire in jarvis.settled(3)] == ["missed", "posted", "posted"]


def test_a_retraction_kills_the_run(jarvis):
    jarvis.use_agent(HANGS)
    jarvis.start()
    jarvis.say("ジャービス、まとめて")
    eventually(lambda: jarvis.state()["fires"][0]["answer"])
    jarvis.say("呼んでないよ")
    assert eventually(lambda: jarvis.state()["budget"]["spent"])
    assert jarvis.state()["fires"][0]["state"] == "retracted"


def test_stopping_mid_answer_keeps_the_text_and_says_why(jarvis):
    jarvis.use_agent(HANGS)
    daemon = jarvis.start()
    jarvis.say("ジャービス、まとめて")
    eventually(lambda: jarvis.state()["fires"][0]["answer"])
    assert daemon.stop() == 0
    (fire,) = jarvis.state()["fires"]
    assert (fire["state"], fire["answer"], fire["problem"]["cause"]) == ("failed", "so far", "interrupted")


def test_a_second_daemon_says_who_holds_the_home(jarvis):
    first = jarvis.start("--dry-run")
    assert f"pid {first.process.pid}" in jarvis.fails("run", "--dry-run", "--port", 0)
    assert jarvis.state()["running"]


@pytest.mark.slow
def test_it_starts_on_the_last_good_rules_and_shows_the_error(jarvis):
    jarvis.start("--dry-run").stop()
    jarvis.write("rules/wake.yaml", "names: [\n")
    jarvis.start("--dry-run")
    rules = jarvis.state()["rules"]
    assert not rules["ok"]
    assert "wake.yaml:" in rules["error"]


@pytest.mark.slow
@pytest.mark.parametrize("content", [None, b"", b"<html>403 Forbidden</html>", b"lmgg" + bytes(range(200))])
def test_a_missing_or_corrupt_model_is_one_line(jarvis, content):
    model = jarvis.folder / "model.bin"
    if content is not None:
        model.write_bytes(content)
    jarvis.configure(speech={"model": str(model)})
    for source in ("mic", DATA / "speech/call.ogg"):
        assert f"Cannot use the speech model {model}" in jarvis.fails(
            "run", "--dry-run", "--port", 0, "--input", source
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.wav", None), ("a.WAV", b""), ("a.mp3", b"\xff\xfb junk" * 99), ("a.bin", bytes(99))],
)
def test_an_unreadable_audio_file_is_one_line(jarvis, name, content):
    if content is not None:
        (jarvis.folder / name).write_bytes(content)
    assert name in jarvis.fails("run", "--dry-run", "--port", 0, "--input", name)
    assert name in jarvis.fails("replay", name)


def test_bad_yaml_on_a_first_start_is_one_line(jarvis):
    jarvis.write("rules/wake.yaml", "\nnames: [ジャービス\n")
    assert "wake.yaml:2: bad YAML" in jarvis.fails("run", "--dry-run", "--port", 0)


def test_a_port_in_use_is_one_line_in_the_users_language(jarvis):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in jarvis.fails("run", "--input", "none", "--port", port)
        jarvis.env["LANG"] = "ja_JP.UTF-8"
        assert f"ポート {port}" in jarvis.fails("run", "--input", "none", "--port", port)


@pytest.mark.real  # for the time that a daemon takes
def test_a_followed_file_that_is_gone_shows_in_state_in_doctor_and_as_a_notice(jarvis):
    sent = jarvis.stand_in(DESKTOP)
    jarvis.configure(notify={"deaf_seconds": 1}, language="en")
    (path := jarvis.folder / "talk.txt").write_text("はい\n", encoding="utf-8")
    jarvis.start("--dry-run", source=path)
    path.unlink()
    assert "talk.txt is gone" in eventually(sent)[0]["arguments"][-1]
    assert "input" in [alert["topic"] for alert in jarvis.state()["alerts"]]
    assert "talk.txt is gone" in jarvis("doctor", status=1).stdout
