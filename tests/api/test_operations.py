from datetime import UTC, datetime

import pytest
from jarvis_fsm.daemon.queries import STORE_QUERIES
from jarvis_fsm.web.actions import ACTIONS

from jarvis_fsm import ErrorCode, JarvisError
from jarvis_fsm.api import actions, queries
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.core import events
from jarvis_fsm.model.verdict import Retraction
from tests.support.install import ROOT
from tests.support.room import START

TEN = "2026-05-05T10:00:00+09:00"
FIELDS = [(kind, key) for kind in OPERATIONS.values() for key in kind.__struct_encode_fields__]
GOOD = dict.fromkeys(("text", "rule", "notice", "title", "old", "new", "source", "digest"), "a") | {
    "id": 1,
    "ids": ["1-1"],
    "mode": "meeting",
    "from": TEN,
    "to": TEN,
    "start": TEN,
    "lines": [{"text": "a", "start": 0}],
}


def good_body(kind):
    return GOOD if kind is actions.WriteMinutes else GOOD | {"meeting": "last"}


@pytest.mark.parametrize(("kind", "key"), FIELDS)
def test_a_field_of_the_wrong_type_is_named_in_both_languages(kind, key):
    with pytest.raises(JarvisError) as refusal:
        kind.from_known_keys(good_body(kind) | {key: []})
    text = refusal.value.text
    assert (refusal.value.code, f"“{key}”" in text.en, f"「{key}」" in text.ja) == (
        ErrorCode.BAD_INPUT,
        True,
        True,
    )


@pytest.mark.parametrize("kind", OPERATIONS.values())
def test_every_operation_reads_back_its_own_body_and_refuses_another_key(kind):
    operation = kind.from_known_keys(good_body(kind))
    assert kind.from_body(operation.body()) == operation
    with pytest.raises(JarvisError, match="“colour” is not a key"):
        kind.from_body(operation.body() | {"colour": 1})


@pytest.mark.parametrize("kind", OPERATIONS.values())
def test_every_route_is_in_the_manual(kind):
    assert f"`{kind.route}`" in (ROOT / "docs/dashboard.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("time", [TEN, "2026-05-05 10:00+09:00", "20260505T010000Z"])
def test_a_time_may_be_in_any_form_of_iso_8601(time):
    assert actions.Forget.from_body({"from": time, "to": time}).start == START


@pytest.mark.parametrize("body", [{"from": "2026-05-05T10:00"}, {"from": "0001-01-01T00:00Z"}, {"to": TEN}])
def test_minutes_need_a_start_that_is_a_likely_instant(body):
    with pytest.raises(JarvisError, match="“from” must be a time"):
        actions.WriteMinutes.from_body(body)


def test_a_number_may_be_a_string_only_in_a_url():
    assert queries.GetFire.from_known_keys({"id": "7", "html": "1"}, strict=False).id == 7
    with pytest.raises(JarvisError):
        actions.Undo.from_body({"id": "7"})


def test_the_released_tables_still_work_and_still_ignore_unknown_keys(room):
    now = datetime.now(UTC)
    assert ACTIONS["retract"]({"id": None, "teach": False, "x": 1}, now) == events.Retract(
        None, Retraction.CANCELLED
    )
    room.hear("納期は金曜です")
    found = STORE_QUERIES["search"](room.store, room.settings, {"q": "納期", "limit": "0", "x": ""})
    assert [result["text"] for result in found["results"]] == ["納期は金曜です"]
