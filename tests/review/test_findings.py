"""What is made of a reviewer's findings: which are dropped, and which are the same fault."""

from dataclasses import replace

import jsonschema
import pytest

from jarvis_fsm.review import prompt
from jarvis_fsm.review.finding import Finding, schema
from jarvis_fsm.review.run import Run, Stop
from jarvis_fsm.review.screening import screened
from jarvis_fsm.review.settings import Rules, rules_of
from jarvis_fsm.review.stops import stop_after_review
from jarvis_fsm.settings.build import build
from jarvis_fsm.system.shipped import default_text
from tests.support.branch import finding, full_finding
from tests.support.install import DATA
from tests.support.room import tokyo_settings

RULES = rules_of(tokyo_settings())
TAG = "[window=ms, damage=data-loss, recovery=no]"


def one_round(*records, rules=RULES):
    jsonschema.validate({"findings": list(records)}, schema(strict=False))
    return screened(map(Finding.of, records), "", rules)


def run_of(*rounds):
    return Run("/project", "feature", "base", "", rounds=tuple(one_round(*records) for records in rounds))


def rules_from(text):
    return build(Rules, "review.yaml", text, default_text("rules/review.yaml"))


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({}, None),
        ({"drop_signal": "style"}, "drop_signal"),
        ({"drop_signal": "none"}, None),
        ({"category": "E10"}, "category"),
        ({"evidence": " \n"}, "evidence"),
        ({"category": "E2"}, "race_tag"),
        ({"category": "S2", "is_race": True}, "race_tag"),
        ({"category": "E2", "mitigation": f"Lock it {TAG}"}, None),
        ({"is_race": True, "mitigation": "排他する `[Recovery = has,window=s, damage=latency]`。"}, None),
        ({"is_race": True, "mitigation": f"{TAG} Lock it"}, "race_tag"),
        ({"is_race": True, "mitigation": "Lock it [window=ms, damage=data-loss]"}, "race_tag"),
        ({"is_race": True, "mitigation": "Lock it [window=ms, damage=bad, recovery=no]"}, "race_tag"),
    ],
)
def test_a_finding_is_dropped_by_the_rule_that_it_breaks(fields, rule):
    made = one_round(full_finding("It crashes", **fields))
    assert ([drop.rule for drop in made.dropped], len(made.findings)) == (([rule], 0) if rule else ([], 1))


@pytest.mark.parametrize(
    "fields",
    [
        {"category": "E2"},
        {"category": "S1"},
        {"category": "bug"},
        {"evidence": [], "repeats": 2, "is_race": "yes"},
    ],
)
def test_a_reviewer_with_only_the_required_fields_loses_nothing(fields):
    (kept,) = one_round(finding("A race", **fields)).findings
    assert (kept.persona, kept.evidence, kept.repeats) == ("Staff", None, None)


def test_a_finding_takes_the_role_of_its_category():
    assert one_round(full_finding("Injection", category="S1")).findings[0].persona == "Security"


def test_the_tables_are_the_users_to_change():
    rules = rules_from(
        "categories: [{id: 性能, role: Staff, covers: 遅い, is_race: true}]\ndrop_signals: []\nrace_tag: {window: [day]}"
    )
    mine = full_finding("Slow", category="性能", drop_signal="style", mitigation=TAG.replace("ms", "day"))
    made = one_round(mine, mine | {"mitigation": TAG}, full_finding("It crashes"), rules=rules)
    assert (len(made.findings), [drop.rule for drop in made.dropped]) == (1, ["race_tag", "category"])
    assert "性能 (Staff, a race): 遅い" in prompt.instructions(rules)
    assert one_round(full_finding("It crashes", category="any"), rules=replace(rules, categories=())).findings


def test_the_released_rules_load_and_gain_the_tables():
    told = prompt.instructions(rules_from((DATA / "homes/1/rules/review.yaml").read_text()))
    assert all(part in told for part in ("- repeats is", "- C4 (Spec)", "- style:", "recovery=<has|no>]"))


@pytest.mark.parametrize("rules", [None, RULES, replace(RULES, categories=(), drop_signals=())])
def test_the_strict_schema_is_closed_and_requires_everything(rules):
    whole = schema(strict=True, rules=rules)
    item = whole["properties"]["findings"]["items"]
    for one in (whole, item):
        assert (one["required"], one["additionalProperties"]) == (list(one["properties"]), False)
    assert all(field["type"] and field.get("enum") != [] for field in item["properties"].values())
    jsonschema.validate({"prose": "", "findings": [full_finding("It crashes")]}, whole)


REWORDED = ("The author can approve their own exception", "承認者を偽装できる", "Any name passes as a signer")
ALIKE = ("Division by zero in the mean", "Division by zero in the median", "Division by zero in the mode")


@pytest.mark.parametrize(
    ("modes", "second", "third", "is_repeated"),
    [
        (REWORDED, "R1-1", "R2-1", True),
        (REWORDED, "R1-1", "[r1-1]", True),
        (REWORDED, "", "R2-1", False),
        (REWORDED, None, None, False),
        (ALIKE, "", "", False),
        (ALIKE, None, None, True),
        (ALIKE, "R9-9", "R3-1", True),
        ((ALIKE[0],) * 3, "", "", True),
    ],
)
def test_sc3_goes_by_the_reviewers_judgement_and_without_one_by_words(modes, second, third, is_repeated):
    run = run_of(
        *([finding(mode, repeats=label)] for mode, label in zip(modes, (None, second, third), strict=True))
    )
    assert stop_after_review(run, RULES) is (Stop.REPEATED if is_repeated else None)


def test_a_repeat_in_another_file_is_not_the_same_fault():
    rounds = ([finding("It crashes", file, repeats="R1-1")] for file in ("a.py", "b.py", "c.py"))
    assert stop_after_review(run_of(*rounds), RULES) is None


def test_labels_tell_apart_findings_with_one_id_and_skip_the_dropped():
    run = run_of([full_finding("A nit", drop_signal="style"), finding("It\ncrashes"), finding("It leaks")])
    assert "<earlier>\n[R1-1] a.py: It crashes\n[R1-2] a.py: It leaks\n</earlier>" in prompt.change(
        run, "", RULES
    )
