import pytest

from jarvis_fsm.settings.defaults import YAML_FILES
from jarvis_fsm.settings.document import parse
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.load import load
from jarvis_fsm.spotter.sources import _documents
from jarvis_fsm.system.home import Home


def multiplying(form, first="[x, x]", levels=20):
    """Each line holds the one before it, as `form` says."""
    rows = (f"a{level + 1}: &a{level + 1} {form.replace('@', f'*a{level}')}" for level in range(levels))
    return "\n".join([f"a0: &a0 {first}", *rows]) + "\n"


DEEP, MANY = "too deeply nested: the limit is 32 levels", "too many values: the limit is 50,000"
REFUSED = {
    "brackets": ("a: &x 1\nb: " + "[" * 5000, f"2: {DEEP}"),
    "brackets after what only the slow parser reads": ("a: [b:]\nb: " + "[" * 5000, f"2: {DEEP}"),
    "dashes": ("a:\n" + "- " * 5000, f"2: {DEEP}"),
    "aliases within aliases": (multiplying("[@]", levels=40), f"32: {DEEP}"),
    "an alias of itself": ("a: &a [*a]", f"1: {DEEP}"),
    "aliases that multiply": (multiplying("[@, @, @, @]"), f"8: {MANY}"),
    "merges that multiply": (multiplying("{<<: [@, @, @, @]}", "{x: 1}"), MANY),
    "keys that multiply": (multiplying("{? [@, @, @, @] : 1}"), MANY),
    "one long text many times": (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 20}]", "2: too much text"),
}


@pytest.mark.parametrize(("text", "refusal"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_limit_and_the_line(text, refusal):
    with pytest.raises(FileError, match=refusal):
        parse("f", text)


def test_the_limits_themselves_are_allowed():
    assert len(parse("f", "a: " + "[" * 31 + "]" * 31).lines) == 31
    full = f"a: &a [{'x, ' * 99}]\nb: [{'*a, ' * 498}]\nc: [{'x, ' * 98}]\n"
    assert len(parse("f", full).lines) == 50_000
    with pytest.raises(FileError, match=f"4: {MANY}"):
        parse("f", full + "d: 1")


@pytest.mark.parametrize("file", [file for file in YAML_FILES if "review" in file or "spotter" in file])
def test_the_jobs_files_have_them_too(tmp_path, file):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(multiplying("[@, @, @, @]"))
    with pytest.raises(FileError, match=MANY):
        load(Home(tmp_path))


@pytest.mark.parametrize(
    "excess", [multiplying("{<<: [@, @, @, @]}", "{x: 1}"), "a: " + "[" * 5000 + "\n"], ids=["wide", "deep"]
)
def test_a_skill_past_them_is_still_listed(tmp_path, excess):
    (tmp_path / "commands").mkdir()
    (tmp_path / "commands/deploy.md").write_text(f"---\ndescription: Ships it\n{excess}---\n")
    assert [tool.description for tool in _documents("", tmp_path)] == ["Ships it"]
