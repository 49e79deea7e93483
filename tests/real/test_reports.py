"""What users of similar products report, where it takes real sound to show it."""

import subprocess
from contextlib import suppress

import numpy as np
import psutil
import pytest
import soundfile
import soxr

from tests.support.install import DATA, DESKTOP, eventually

pytestmark = pytest.mark.real

RATE = 16_000


def sound(*parts):
    """Clips by name, and seconds of exact silence."""
    return np.concatenate(
        [soundfile.read(DATA / part)[0] if isinstance(part, str) else np.zeros(part * RATE) for part in parts]
    )


def replayed(jarvis, *recordings):
    """For each recording, given with its rate: the lines heard, and the number of fires."""
    jarvis.use_shared_models()
    names = [f"{index}.wav" for index in range(len(recordings))]
    results = {name: ([], []) for name in names}
    for name, (samples, rate) in zip(names, recordings, strict=True):
        soundfile.write(jarvis.folder / name, samples, rate)
    for record in jarvis.json("replay", *names):
        if record["event"] == "utterance":
            texts, fires = results[record["source"]]
            texts.append(record["text"])
        elif record.get("to") == "posted":
            fires.append(record["id"])
    return [(texts, len(fires)) for texts, fires in results.values()]


def test_silence_is_no_transcript_long_gaps_no_loop_and_a_pause_after_the_name_no_loss(jarvis, default_model):
    silence = sound(60, "noise/floor.flac", "noise/hum.flac")
    gaps = sound(*("speech/request.ogg", 890, "noise/keys.flac") * 2, 20, "speech/call.ogg")
    paused = sound("speech/name.ogg", 2, "speech/request.ogg")
    quiet, long, joined = replayed(jarvis, (silence, RATE), (gaps, RATE), (paused, RATE))
    assert quiet == ([], 0)
    assert ([text.count("予定") for text in long[0]], long[1]) == ([1, 1, 1], 1)
    assert joined[1] == 1


def test_the_same_call_fires_at_every_rate_in_mono_and_stereo(jarvis, default_model):
    monos = [
        (soxr.resample(sound("speech/call.ogg"), RATE, rate), rate)
        for rate in (8000, 16_000, 24_000, 44_100, 48_000)
    ]
    stereos = [(np.column_stack((samples, samples)), rate) for samples, rate in monos]
    assert [fires for _, fires in replayed(jarvis, *monos, *stereos)] == [1] * 10


def child(daemon, module):
    children = psutil.Process(daemon.process.pid).children()
    with suppress(psutil.Error):
        return next(
            (one for one in children if any(word.endswith(f".{module}") for word in one.cmdline())), None
        )


def test_it_hears_again_after_sleep_with_a_dead_stream_and_after_losing_its_worker(jarvis, microphone):
    microphone.plug_in()
    jarvis.shift_clock()
    daemon = jarvis.start("--dry-run", "--mode", "meeting", source="mic")
    jarvis.until_input_is("listening")
    day, capture, worker = jarvis.state()["day"], child(daemon, "capture"), child(daemon, "worker")
    capture.suspend()
    worker.kill()
    jarvis.shift_clock(hours=24)
    eventually(
        lambda: (
            child(daemon, "capture") not in (None, capture) and child(daemon, "worker") not in (None, worker)
        )
    )
    jarvis.until_input_is("listening")
    state = jarvis.state()
    assert (state["mode"]["state"], state["day"] > day) == ("standby", True)
    microphone.play(DATA / "speech/call.ogg")
    assert [fire["state"] for fire in jarvis.settled(1, 120)] == ["posted"]


def test_a_microphone_attached_later_is_found_by_name_and_doctor_sees_its_signal(jarvis, microphone, api):
    microphone.plug_in()
    jarvis.configure(agent=api.agent, microphone={"device": "Headset"})
    jarvis.start(source="mic")
    jarvis.until_input_is("unavailable")
    microphone.add("headset")
    assert "headset.monitor" in jarvis("devices").stdout
    jarvis.until_input_is("listening", "no_signal")
    assert "pure silence" in jarvis("doctor", status=1).stdout
    microphone.play(DATA / "speech/call.ogg", "headset")
    assert [fire["state"] for fire in jarvis.settled(1, 120)] == ["posted"]
    said = jarvis("doctor").stdout
    assert "✓ microphone" in said
    assert "✓ claude" in said
    assert len(api.requests) == 1


def test_doctor_sees_a_missing_login_and_an_expired_one_reaches_the_desktop(jarvis, api, claude):
    jarvis.configure(
        agent={"command": [str(claude)], "env": {"ANTHROPIC_BASE_URL": api.env["ANTHROPIC_BASE_URL"]}}
    )
    assert "Run `claude` and log in" in jarvis("doctor", status=1).stdout
    sent, api.status = jarvis.stand_in(DESKTOP), 401
    jarvis.configure(agent=api.agent, language="en")
    jarvis.start()
    jarvis.say("ジャービス、予定を教えて")
    assert "log in" in eventually(sent)[0]["arguments"][-1]
    assert "✗ claude" in jarvis("doctor", status=1).stdout


def test_doctor_does_not_count_a_login_that_a_call_would_not_see(jarvis, api, claude):
    (jarvis.user / ".claude").mkdir()
    (jarvis.user / ".claude/settings.json").write_text('{"env": {"ANTHROPIC_API_KEY": "sk-made-up"}}')
    jarvis.configure(
        agent={"command": [str(claude)], "env": {"ANTHROPIC_BASE_URL": api.env["ANTHROPIC_BASE_URL"]}}
    )
    (check,) = (one for one in jarvis.json("doctor", status=1)[0]["checks"] if one["id"] == "claude")
    assert (check["status"], "agent.env" in check["text"]["en"]) == ("fail", True)


def test_systemd_accepts_the_unit(jarvis):
    jarvis.env["JARVIS_HOME"] += ' 100% "x"'
    unit = jarvis.folder / "jarvis-fsm.service"
    unit.write_text(jarvis("service", "install", "--print", "--as", "systemd").stdout, encoding="utf-8")
    environment = {
        "PATH": "/usr/bin:/bin",
        "XDG_RUNTIME_DIR": str(jarvis.folder),
        "SYSTEMD_LOG_LEVEL": "debug",
    }
    done = subprocess.run(
        ["systemd-analyze", "--user", "verify", unit], capture_output=True, text=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    assert f"Environment: JARVIS_HOME={jarvis.env['JARVIS_HOME']}\n" in done.stdout
    assert f"{unit}:" not in done.stderr
