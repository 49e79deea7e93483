import shutil

import pytest

from jarvis_fsm.settings import cache
from jarvis_fsm.settings import load as loading
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load
from tests.support.install import ROOT


@pytest.fixture
def home(jarvis):
    """A home whose cache is full."""
    install_defaults(jarvis.home)
    assert load(jarvis.home).warnings == []
    return jarvis.home


def test_a_second_load_gives_equal_settings_and_works_nothing_out_again(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(loading, "build")
        patch.delattr(loading, "example_faults")
        cached = load(home)
        assert cached.warnings == []
    shutil.rmtree(home.cache)
    assert cached.settings == load(home).settings


def test_a_new_name_reaches_files_that_have_not_changed(home, jarvis):
    jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    assert load(home).settings.rules.ng.examples[0].text.startswith("フライデー")


def test_an_example_that_starts_to_fail_is_reported_every_time(home, jarvis):
    jarvis.write("rules/ng.yaml", "examples: [{text: こんにちは, expect: fire}]\n")
    assert len(load(home).warnings) == len(load(home).warnings) == 1


def test_a_new_default_reaches_a_file_that_leaves_the_key_out(home, jarvis, monkeypatch):
    jarvis.write("rules/modes.yaml", "# all defaults\n")
    load(home)
    shipped = loading.default_text
    monkeypatch.setattr(loading, "default_text", lambda file: shipped(file).replace("hours: 3", "hours: 7"))
    assert load(home).settings.rules.modes.meeting.hours == 7


def test_an_entry_made_by_other_code_is_not_used(tmp_path, monkeypatch):
    package = shutil.copytree(ROOT / "jarvis_fsm/hearing", tmp_path / "hearing").parent
    monkeypatch.setattr(cache, "__file__", str(package / "settings/cache.py"))
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    entry = cache.CacheEntry(tmp_path / "entry", ["text"], writable=True)
    entry.write(1)
    assert entry.read(int) == 1
    (package / "hearing/words.py").write_text("# changed")
    assert entry.read(int) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"\xff\n\x00",
        lambda data: data.replace(b"30000", b"99999"),
    ],
)
def test_a_damaged_entry_is_made_again(home, damage):
    whole = (path := home.cache / "modes").read_bytes()
    path.write_bytes(damage(whole))
    assert load(home).settings.rules.modes.standby.tokens_per_day == 30_000
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_stops_nothing(home):
    shutil.rmtree(home.cache)
    home.cache.write_text("a file in the folder's place")
    loaded = load(home)
    assert (loaded.errors, loaded.warnings) == ((), [])


def test_lessons_and_secrets_never_reach_the_cache(home, jarvis):
    jarvis.write("rules/learned.yaml", "learned: [{kind: add_name, pattern: ジャーヴィスくん}]\n")
    jarvis.configure(agent={"env": {"KEY": "hunter2"}})
    loaded = load(home)
    assert (loaded.errors, loaded.warnings) == ((), [])
    assert jarvis.files_holding("ジャーヴィスくん") + jarvis.files_holding("hunter2") == [
        "learned.yaml",
        "jarvis.yaml",
    ]


def test_a_schema_file_that_was_changed_is_written_again(home):
    whole = (path := home.schemas / "ng.json").read_text()
    path.write_text("{}")
    install_defaults(home)
    assert path.read_text() == whole


def test_a_replay_writes_no_cache(jarvis):
    install_defaults(jarvis.home)
    shutil.rmtree(jarvis.home.cache)
    jarvis("replay", jarvis.transcript("ジャービス、予定を教えて"))
    assert not jarvis.home.cache.exists()
