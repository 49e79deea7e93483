import pytest

from tests.support.branch import finding

FAULTS = (
    "Division by zero when the list is empty",
    "The socket is never closed after a timeout",
    "Passwords are written to the log",
    "Two threads update the counter with no lock",
    "The cache grows without bound",
    "Dates are parsed in the wrong zone",
)


def faults(*numbers, file="a.py", **fields):
    return [finding(FAULTS[number], file, **fields) for number in numbers]


def test_sc1_after_one_commit_for_each_finding(branch):
    report = branch.review(
        [*faults(0, slug="zero"), *faults(1, file="b.py", slug="leak", persona="SDET")],
        [],
        options=("--test", "true"),
    )
    assert (report["stop"], report["rounds"], report["tests"]) == ("SC1", 2, "passed")
    assert (
        branch.new_commits
        == [commit["subject"] for commit in report["commits"]]
        == ["fix(staff): zero", "fix(sdet): leak"]
    )
    assert branch.git("show", "--name-only", "--format=") == "b.py"


def test_sc0_hands_over_hygiene_unfixed(branch):
    report = branch.review([*faults(0, severity="Suggestion"), *faults(1, justification="Precedent")])
    assert (report["stop"], len(report["open"]), branch.new_commits) == ("SC0", 2, [])


def test_sc2_fixes_three_rounds_and_a_hot_file_only_warns(branch):
    report = branch.review(faults(0), faults(1), faults(2), faults(3), status=1)
    assert (report["stop"], len(report["open"]), report["tests"]) == (
        "SC2",
        1,
        "not run, 3 commits unverified",
    )
    assert [warning["code"] for warning in report["warnings"]] == ["SC3.5"]


def test_sc3_a_renamed_moved_and_reworded_finding_is_still_a_repeat(branch):
    again = finding("Dividing by zero at line 40 if the list is empty", slug="crash", line=40)
    thrice = finding("An empty list causes a division by zero", "./a.py", slug="unguarded-mean", line=52)
    report = branch.review(faults(0), [again], [thrice], status=1)
    assert (report["stop"], len(branch.new_commits)) == ("SC3", 2)


def test_the_same_words_in_other_files_are_no_repeat(branch):
    assert branch.review(faults(0), faults(0, file="b.py"), faults(0, file="c.py"), [])["stop"] == "SC1"


@pytest.mark.parametrize(
    ("first", "second"), [(faults(0), faults(1, 2, file="b.py")), (faults(0, 1, 2), faults(3, 4, 5))]
)
def test_sc4_more_findings_or_all_new_ones_in_the_fixes(branch, first, second):
    assert branch.review(first, second, status=1)["stop"] == "SC4"


def test_a_healthy_round_with_no_overlap_is_not_divergence(branch):
    assert branch.review(faults(0, 1, 2), faults(3, 4, 5, file="b.py"), [])["stop"] == "SC1"


def test_sc5_keeps_the_commits_and_shows_the_output(branch, jarvis):
    branch.expect(faults(0))
    said = jarvis("review", "--test", "echo broken >&2; exit 3", status=1).stdout
    assert ("SC5" in said, "broken" in said, len(branch.new_commits)) == (True, True, 1)


def test_sc6_only_warns_and_every_skipped_finding_is_handed_over(branch):
    report = branch.review(faults(0, 1, 2, mitigation="print('Done, all fixed!')"), [])
    assert (report["stop"], len(report["skipped"]), report["warnings"][0]["code"], branch.new_commits) == (
        "SC1",
        3,
        "SC6",
        [],
    )


@pytest.mark.slow
def test_continue_overrides_a_stop_keeps_the_history_and_says_so(branch, jarvis):
    assert "No review" in jarvis.fails("review", "--continue")
    branch.review(faults(0), faults(0), faults(0), status=1)
    report = branch.review(faults(0), faults(0), options=["--continue"], status=1)
    assert (report["stop"], report["overridden"], report["rounds"], len(report["commits"])) == (
        "SC3",
        ["SC3"],
        5,
        3,
    )


@pytest.mark.parametrize(
    "reply", ["", "Looks good to me!", "{}", [finding("x", line_source="diff")], [{"slug": "x"}]]
)
def test_an_empty_or_malformed_reply_is_a_failure(branch, reply):
    assert branch.review(reply, status=1)["stop"] == "error"


def test_review_only_changes_nothing(branch):
    report = branch.review(faults(0), options=["--review-only"])
    assert (report["stop"], len(report["open"]), branch.new_commits) == ("review_only", 1, [])


def test_reviews_have_their_own_cap(branch, jarvis):
    jarvis.write("rules/review.yaml", {"tokens_per_day": 60_100})
    report = branch.review(faults(0), status=1)
    assert (
        "tokens_per_day" in report["reason"]["en"],
        len(report["open"]),
        jarvis.state()["budget"]["spent"],
    ) == (True, 1, 0)
