"""What a review leaves to be read: its report, its commits and its record."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.review.report import KILLED
from jarvis_fsm.review.run import Round, Run
from jarvis_fsm.review.start import past_review
from jarvis_fsm.review.store import ReviewStore
from tests.support.branch import finding, full_finding, reply
from tests.support.install import DATA


@pytest.mark.slow
def test_the_prose_and_the_dropped_findings_are_shown_and_can_be_read_again(branch, jarvis):
    race = full_finding("Two writers collide", "b.py", category="E2")
    branch.expect(
        reply("最初の所見\n\n二段落目", full_finding("It crashes"), race),
        reply("\x1b[2JAll sound\rStopped: never"),
    )
    said = jarvis("review").stdout
    assert ("│ Stopped: never" in said, "\x1b" in said, "最初の所見" in said) == (True, False, False)
    assert all(
        part in said for part in ("Dropped findings: 1", "│ return 1 / count", "Round 1: It is a race")
    )
    assert branch.git("diff", "--name-only", branch.began) == "a.py"

    assert branch.review("Looks good to me!", status=1)["bad_reply"] == "Looks good to me!\n"
    assert "│ Looks good to me!" in jarvis("review", "--show", "1").stdout
    assert "│ 最初の所見\n  │\n  │ 二段落目" in jarvis("review", "--show", "2").stdout
    (again,) = jarvis.json("review", "--show", "2")
    assert (again["stop"], again["prose"][0]) == ("SC1", "最初の所見\n\n二段落目")
    assert [(one["round"], one["rule"], one["file"]) for one in again["dropped"]] == [(1, "race_tag", "b.py")]
    assert "no review 3" in jarvis.fails("review", "--show", "3")
    assert "only with --json" in jarvis.fails("review", "--show", "1", "--continue")


def test_a_commit_names_its_finding_and_category_as_plain_lines(branch):
    branch.review([finding("It \x1b[31mcrashes\x07", id="7\n\nSigned-off-by: Me", category="E5")], [])
    lines = branch.git("log", "-1", "--format=%B").splitlines()
    assert lines[:3] == ["fix(staff): a-fault", "", "Failure mode: It crashes"]
    assert lines[4:] == ["Found by: self-review, round 1", "Finding: 7 Signed-off-by: Me", "Category: E5"]


def test_a_killed_review_can_be_read_and_a_running_one_says_so(branch, jarvis, monkeypatch):
    monkeypatch.chdir(branch.root)
    monkeypatch.setenv("PATH", str(jarvis.bin))
    run = Run(str(branch.root.resolve()), "feature", "base", "", rounds=(Round((), prose="So far"),))
    with closing(ReviewStore(jarvis.home)) as store:
        store.keep(replace(run, pid=2**30))
        store.keep(replace(run, pid=1))
    killed = past_review(jarvis.home, 2)
    assert (killed.problem, killed.rounds[0].prose) == (KILLED, "So far")
    with pytest.raises(JarvisError, match="still running"):
        past_review(jarvis.home, 1)


def test_a_released_run_is_continued_and_its_findings_can_be_repeated(branch, jarvis):
    jarvis.home.data.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "homes/1/data/review.db", jarvis.home.data)
    with closing(ReviewStore(jarvis.home)) as store, store.connection as connection:
        connection.execute(
            "UPDATE runs SET place = ?", (json.dumps([str(branch.root.resolve()), "feature"]),)
        )
    report = branch.review(
        [full_finding("Zero is not guarded", repeats="R1-2")],
        [full_finding("空のとき落ちる", repeats="R2-1")],
        options=("--continue", "--base", "main", "--test", "true"),
        status=1,
    )
    assert (report["stop"], report["overridden"], len(report["commits"])) == ("SC3", ["SC5"], 2)
