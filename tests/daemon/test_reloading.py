import json
import signal
import subprocess

import pytest

from tests.support.install import ECHO_REQUEST, eventually, python


def in_place(path, text):
    path.write_text(text)


def by_rename(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def after_a_backup(path, text):
    path.replace(path.with_suffix(".yaml~"))
    path.write_text(text)


def through_a_link(path, text):
    target = path.parent.parent.parent / "dotfiles.yaml"
    target.write_text(text)
    if not path.is_symlink():
        path.unlink()
        path.symlink_to(target)


@pytest.mark.slow
@pytest.mark.parametrize("save", [in_place, by_rename, after_a_backup, through_a_link])
def test_every_save_takes_effect_however_the_editor_saves(jarvis, save):
    jarvis.start("--dry-run")
    for name in ("フライデー", "アレクサ"):
        save(jarvis.home.rules / "wake.yaml", f"names: [{name}]\n")
        eventually(lambda name=name: jarvis.state()["name"] == name)
        assert jarvis.say(f"{name}、{name}の意味を教えて")["lines"][0]["verdict"] == "fire"


@pytest.mark.slow
def test_a_bad_file_is_shown_until_it_is_mended_and_never_replaces_the_good_one(jarvis):
    jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    jarvis.start("--dry-run")
    jarvis.write("rules/wake.yaml", "\nnmes: [アレクサ]\n")
    error = eventually(lambda: jarvis.state()["rules"]["error"])
    assert "wake.yaml:2: unknown key “nmes”; did you mean “names”?" in error
    assert error in jarvis("state").stdout
    assert error in jarvis.fails("reload")
    assert jarvis.say("フライデー、まとめて")["lines"][0]["verdict"] == "fire"
    jarvis.write("rules/wake.yaml", "examples: [{text: はい, expect: fire}]\n")
    eventually(lambda: jarvis.state()["rules"]["ok"])
    assert "“はい” should be fire" in jarvis.state()["rules"]["warnings"][0]["en"]


def test_the_persona_and_system_prompt_are_live_even_outside_the_home(jarvis):
    persona = jarvis.folder / "dna.md"
    jarvis.start("--dry-run")
    jarvis.configure(persona=str(persona))
    eventually(lambda: jarvis.state()["rules"]["error"])
    jarvis.write("config/system_prompt.md", "NEW-SYSTEM")
    persona.write_text("NEW-PERSONA")
    eventually(lambda: jarvis.state()["rules"]["ok"])
    jarvis.say("ジャービス、まとめて")
    prompt = jarvis.settled(1)[0]["prompt"]
    assert prompt.startswith("NEW-SYSTEM")
    assert "NEW-PERSONA" in prompt


@pytest.mark.slow
def test_a_fire_in_flight_finishes_under_the_settings_that_it_began_with(jarvis):
    go = jarvis.folder / "go"
    jarvis.use_agent(
        python(f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.02)\nprint('old')"),
        timeout_seconds=600,
    )
    jarvis.start()
    jarvis.say("ジャービス、一つ目を教えて")
    jarvis.use_agent(ECHO_REQUEST, timeout_seconds=30)
    jarvis.write("rules/modes.yaml", "standby: {tokens_per_fire: 10}")
    assert "applies after this answer" in jarvis("reload").stdout
    go.touch()
    (fire,) = jarvis.settled(1)
    assert (fire["answer"], fire["over_cap"]) == ("old", False)
    eventually(lambda: not jarvis.state()["pending"])


def test_a_new_port_says_that_it_needs_a_restart(jarvis):
    jarvis.start("--dry-run")
    jarvis.configure(dashboard={"port": 1234})
    assert "dashboard.port: needs Jarvis restarted" in jarvis("reload").stdout


def test_a_dry_run_forced_by_a_missing_claude_ends_when_an_agent_is_named(jarvis):
    jarvis.start()
    jarvis.use_agent(ECHO_REQUEST)
    eventually(lambda: jarvis.state()["budget"]["account"] == "live")
    jarvis.say("ジャービス、まとめて")
    assert (jarvis.settled(1)[0]["answer"], jarvis.state()["alerts"]) == ("Re: まとめて", [])


@pytest.mark.slow
def test_state_shows_next_steps_and_what_is_left_and_watch_keeps_it_current(jarvis):
    jarvis.start("--dry-run")
    with subprocess.Popen(
        [*jarvis.command, "state", "--watch", "--json"], env=jarvis.env, stdout=subprocess.PIPE
    ) as watcher:
        try:
            assert json.loads(watcher.stdout.readline())["mode"]["state"] == "standby"
            jarvis("mode", "meeting")
            assert next(
                dump for dump in map(json.loads, watcher.stdout) if dump["mode"]["state"] == "meeting"
            )
        finally:
            watcher.send_signal(signal.SIGINT)
    printed = jarvis("state").stdout
    assert all(
        words in printed for words in ("Mode: meeting, ", " left, until ", "expire → standby", "calls left")
    )
