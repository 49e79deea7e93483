import json
import time
from datetime import datetime, timedelta

import pytest
from jsonschema import Draft202012Validator

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import example_faults
from jarvis_fsm.settings.defaults import YAML_FILES, default_text, install_defaults
from jarvis_fsm.settings.document import parse
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.load import load
from jarvis_fsm.settings.schema import schema_of


@pytest.mark.parametrize("file", YAML_FILES)
def test_each_default_file_meets_its_schema(file):
    schema = schema_of(YAML_FILES[file])
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(parse(file, default_text(file)).data)


def test_a_first_start_makes_a_private_home_with_schemas_for_editors(jarvis):
    install_defaults(jarvis.home)
    assert jarvis.home.root.stat().st_mode & 0o777 == 0o700
    for file in YAML_FILES:
        path = jarvis.home.root / file
        schema = path.parent / path.read_text().splitlines()[0].partition("$schema=")[2]
        assert json.loads(schema.read_text())["additionalProperties"] is False


def test_a_key_left_out_takes_its_default(jarvis):
    jarvis.write("rules/modes.yaml", "meeting:\n  hours: 1.5\n")
    jarvis.write("rules/ng.yaml", "# nothing but a comment\n")
    rules = load(jarvis.home).settings.rules
    assert (rules.modes.meeting.hours, rules.modes.meeting.tokens_per_day) == (1.5, 200_000)
    assert rules.ng.after[0].ref.file == "default ng.yaml"


def test_the_name_reaches_the_examples_and_the_system_prompt(jarvis):
    jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    settings = load(jarvis.home).settings
    assert "You are フライデー" in settings.system_prompt
    assert settings.rules.ng.examples[0].text.startswith("フライデー")
    assert example_faults(Judge(settings.rules)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_files_load_however_they_were_saved(jarvis, encoding, line_end):
    jarvis.write("rules/wake.yaml", "").write_bytes(
        f"# 名前{line_end}names: [フライデー]{line_end}".encode(encoding)
    )
    names = load(jarvis.home).settings.rules.wake.names
    assert (names.words, names.ref.line) == (("フライデー",), 2)


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        ("rules/wake.yaml", "\nnames: [a, b\nsimilarity: 80\n", 2, "bad YAML"),
        ("rules/wake.yaml", "names: [a]\nnames: [b]\n", 2, "twice"),
        ("rules/wake.yaml", "\nnmaes: [a]\n", 2, "did you mean “names”"),
        ("rules/wake.yaml", "names: ジャービス\n", 1, "a list"),
        ("rules/wake.yaml", "names: []\n", 1, "empty"),
        ("rules/wake.yaml", "names: [ジャービス、フライデー]\n", 1, "ordinary commas"),
        ("rules/wake.yaml", "names:\n\t- a\n", 2, "tab"),
        ("rules/wake.yaml", "names：[a]\n", 1, "full-width colon"),
        ("rules/wake.yaml", "timing:\n\u3000queue: 1\n", 2, "full-width space"),
        ("rules/wake.yaml", "- a\n", 1, "key: value"),
        ("rules/wake.yaml", "names: &a [*a]\n", 1, ""),
        ("rules/ng.yaml", "after:\n  - id: x\n", 2, "needs id, words"),
        ("rules/modes.yaml", "standby:\n  tokens_per_day: 30,000\n", 2, "whole number"),
        ("rules/modes.yaml", "meeting:\n  hours: .nan\n", 2, "finite"),
        ("rules/modes.yaml", "meeting:\n  hours: -1\n", 2, "> 0"),
        ("rules/notifications.yaml", "notices:\n  mine: {trigger: deadline}\n", 2, "needs text"),
        ("rules/notifications.yaml", "notices:\n  suggest_meeting:\n    of: cals\n", 3, "one of calls"),
        ("config/jarvis.yaml", "notify:\n  imessage_to: +819012345678\n", 2, "quotes"),
        ("config/jarvis.yaml", "timezone: Tokyo\n", 1, "Asia/Tokyo"),
        ("config/jarvis.yaml", "agent:\n  backend: gpt\n", 2, "one of claude, command"),
        ("config/jarvis.yaml", "\npersona: nowhere.md\n", 2, "nowhere.md"),
        ("config/system_prompt.md", "\n", 1, "empty"),
        ("rules/wake.yaml", "#" * 300_000, 1, "larger than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_told_by_file_line_and_cause(jarvis, file, text, line, cause):
    path = jarvis.write(file, text)
    with pytest.raises(FileError) as caught:
        load(jarvis.home)
    assert (caught.value.file, caught.value.line) == (str(path), line)
    assert cause in caught.value.cause.en
    assert "\n" not in caught.value.text.en + caught.value.text.ja


def test_the_last_good_version_stands_in_for_a_bad_file_alone(jarvis):
    jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    load(jarvis.home).keep_as_last_good(jarvis.home)
    jarvis.write("rules/wake.yaml", "names: [\n")
    jarvis.write("rules/modes.yaml", "meeting: {hours: 1}\n")
    loaded = load(jarvis.home)
    assert (loaded.settings.rules.name, loaded.settings.rules.modes.meeting.hours) == ("フライデー", 1)
    assert [error.file for error in loaded.errors] == [str(jarvis.home.rules / "wake.yaml")]


def test_numbers_serve_as_arguments_and_paths_start_from_the_config_folder(jarvis):
    jarvis.configure(agent={"command": ["bin/llm", 7], "env": {"N": 1}}, speech={"model": "my.bin"})
    config = load(jarvis.home).settings.config
    assert config.agent.command == (str(jarvis.home.config / "bin/llm"), "7")
    assert (config.agent.env, config.speech.model) == ({"N": "1"}, str(jarvis.home.config / "my.bin"))


def test_a_number_serves_as_an_argument_and_a_whole_float_as_a_count(jarvis):
    jarvis.write(
        "config/jarvis.yaml", "agent: {command: [sleep, 5], env: {N: 0.5}}\nprivacy: {keep_days: 3.0}\n"
    )
    config = load(jarvis.home).settings.config
    assert (
        repr((config.agent.command, config.agent.env["N"], config.privacy.keep_days))
        == "(('sleep', '5'), '0.5', 3)"
    )


def test_each_load_takes_the_zone_that_the_system_has_then(jarvis, monkeypatch):
    loaded, hours = None, []
    with monkeypatch.context() as system:
        for zone in ("Asia/Tokyo", "Pacific/Honolulu", "XYZ-3"):
            system.setenv("TZ", zone)
            loaded = load(jarvis.home, loaded)
            hours.append(datetime.now(loaded.settings.zone).utcoffset() / timedelta(hours=1))
    time.tzset()
    assert hours == [9, -10, 3]
