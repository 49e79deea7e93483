"""A file that is lost, emptied or cut short changes neither where talk goes nor how long it is kept."""

import pytest

from jarvis_fsm import Jarvis
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState
from jarvis_fsm.settings.defaults import CONFIG, LEARNED, install_defaults
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.learned_file import write_lessons
from jarvis_fsm.settings.load import load
from jarvis_fsm.system.home import Home
from tests.support.room import START

OWN = "# mine\nagent:\n  backend: command\n  command:\n    - ollama\n    - run\nprivacy:\n  keep_days: 365\n"


@pytest.fixture
def home(tmp_path):
    install_defaults(home := Home(tmp_path))
    (home.root / CONFIG).write_text(OWN)
    Jarvis(home.root).choose_mode("meeting")  # any command that writes keeps the last good version
    return home


def vital(loaded):
    config = loaded.settings.config
    return config.agent.backend, config.agent.command, config.privacy.keep_days


def reloaded(home):
    loaded = load(home)
    loaded.keep_as_last_good(home)
    return loaded


def test_a_config_cut_off_anywhere_keeps_its_agent_and_retention_and_says_so(home):
    for length in range(len(OWN) - 1):
        (home.root / CONFIG).write_text(OWN[:length])
        loaded = reloaded(home)
        assert vital(loaded) == ("command", ("ollama", "run"), 365), OWN[:length]
        assert (bool(loaded.errors), loaded.settings.config_is_stale) == (True, True)


def test_a_config_that_is_written_over_applies_but_for_what_it_has_lost(home):
    (home.root / CONFIG).write_text("language: en\n")
    loaded = reloaded(home)
    assert (vital(loaded), loaded.settings.config.language) == (("command", ("ollama", "run"), 365), "en")
    assert "agent, privacy has been lost" in loaded.errors[0].text.en


def test_a_jobs_agent_is_kept_too(home):
    (home.root / CONFIG).write_text(OWN + "spotter:\n  auditor: {backend: command, command: [ollama]}\n")
    reloaded(home)
    (home.root / CONFIG).write_text(OWN)
    assert reloaded(home).settings.config.spotter.auditor.backend == "command"


def test_the_defaults_can_be_asked_for(home):
    (home.root / CONFIG).write_text("agent: {}\nprivacy: {}\n")
    loaded = reloaded(home)
    assert (vital(loaded), loaded.errors) == (("claude", ("claude",), 30), ())


def test_a_deleted_config_stands_in_until_a_start_puts_it_back(home):
    (home.root / CONFIG).unlink()
    loaded = reloaded(home)
    assert (vital(loaded)[2], "is missing" in loaded.errors[0].text.en) == (365, True)
    install_defaults(home)
    assert ((home.root / CONFIG).read_text(), load(home).errors) == (OWN, ())


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_learned_rules_outlast_their_file(home, lose):
    def learn(pattern):
        lesson = Lesson(1, LessonKind.IGNORE_AFTER, pattern, LessonState.ACTIVE, START)
        write_lessons(home, [lesson], load(home).settings)

    learn("カレー")
    lose(home.root / LEARNED)
    with pytest.raises(FileError):
        learn("うどん")  # which would leave it as the only rule
    install_defaults(home)
    assert [rule.pattern for rule in reloaded(home).settings.rules.learned.learned] == ["カレー"]
