"""The quick parser and the quick check must agree with the libraries' full ones."""

import copy
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from jarvis_fsm.settings import parsing
from jarvis_fsm.settings.defaults import YAML_FILES
from jarvis_fsm.settings.document import parse
from jarvis_fsm.settings.quick_check import surely_fits
from jarvis_fsm.settings.quick_parse import UnusualError, quick_parse
from jarvis_fsm.settings.schema import schema_of
from jarvis_fsm.settings.validate import _FORMATS
from jarvis_fsm.system.shipped import default_text

SCALARS = [
    *("って", "a b", "no", "on", "True", "FALSE", "tRue", "null", "~", "", "0", "-0", "-0.0", "012", "0o17", "0x1f"),
    *("1_000", "1e3", "1.", ".5", "+1", "1.50", ".inf", "1:30", "2026-05-05", "2026-13-01", "2026-05-05 10:00:00"),
    *("2026-05-05T10:00:00+09:00", "１２", "-a", "=", "<<", "'1'", '"a\\nb"', '"\\/"', "a:b", "a?", "?a", ":a", "a:"),
    *("http://a/b?c", "a#b", "a #b", "&x a", "*x", "!!str 1", "{name}", "[]", "{}", "a\u2028b", "🛡", "|\n    a\n    b"),
    *(">-\n    a\n\n    b", "a\n    b", "1\n    2", "- a", "a: b", "---", "[a: b]", "{a}", '{"a":1}', "a,"),
]  # fmt: skip
LAYOUTS = ["k: {}\nl: {}", "k: [{}, {}]", "k:\n  - {}\n  # note\n  - {}\n", "k: {{{}: {}}}", "{}:\n  l: {}\n"]


def unusual(text):
    raise UnusualError


def by_round_trip(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parsing, "quick_parse", unusual)
        return parsing._read(text)


@pytest.mark.parametrize("file", YAML_FILES)
def test_each_default_file_takes_both_quick_paths(file):
    data, lines = quick_parse(default_text(file))
    assert (data, lines) == by_round_trip(default_text(file))
    assert surely_fits(data, schema_of(YAML_FILES[file]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_the_quick_parser_reads_has_the_same_values_types_and_lines(layout):
    read = 0
    for scalar in SCALARS:
        for text in (layout.format(scalar, "z"), layout.format("z", scalar)):
            with suppress(UnusualError):
                assert repr(quick_parse(text)) == repr(by_round_trip(text)), text
                read += 1
    assert read > len(SCALARS) / 2


def test_a_thousand_rules_take_both_quick_paths():
    rules = "".join(f"  - {{id: r{n}, words: [あ{n}, い{n}, う{n}, え{n}, お{n}]}}\n" for n in range(1000))
    examples = "".join(f'  - {{text: "{{name}}あ{n}を教えて", expect: ignore}}\n' for n in range(1000))
    text = default_text("rules/ng.yaml").replace("\nafter:\n", f"\nafter:\n{rules}")
    data, _ = quick_parse(text.replace("\nexamples:\n", f"\nexamples:\n{examples}"))
    assert min(len(data["after"]), len(data["examples"])) > 1000
    assert surely_fits(data, schema_of(YAML_FILES["rules/ng.yaml"]))


def test_anchors_and_merges_are_still_read():
    assert parse("f", "a: &x {b: 1}\nc:\n  <<: *x\n").data == {"a": {"b": 1}, "c": {"b": 1}}


VALUES = st.sampled_from(
    [None, True, 0, 1, -1, 3.0, 0.5, 101, 10**10, float("nan"), float("inf"), "", " ", "a", "ja", "a、b", "fire", [], [""], [1], {}, {"x": 1}]
)  # fmt: skip


@pytest.mark.parametrize("file", YAML_FILES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.data())
def test_the_quick_check_passes_nothing_that_jsonschema_refuses(file, draws):
    document, schema = parse(file, default_text(file)), schema_of(YAML_FILES[file])
    *parents, last = path = draws.draw(st.sampled_from(list(document.lines)))
    holder = data = {path[0]: copy.deepcopy(document.data[path[0]])}
    for key in parents:
        holder = holder[key]
    if draws.draw(st.booleans()):
        holder[last] = draws.draw(VALUES)
    else:
        del holder[last]
    assert not surely_fits(data, schema) or Draft202012Validator(schema, format_checker=_FORMATS).is_valid(
        data
    )


def test_a_keyword_that_the_quick_check_does_not_know_is_left_to_jsonschema():
    assert not surely_fits([1, 1], {"type": "array", "uniqueItems": True})
