import json
import signal
import subprocess

import pytest

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.jobs.repository import Repository
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.review.settings import rules_of
from tests.support.branch import finding
from tests.support.install import eventually
from tests.support.room import tokyo_settings

HALF_A_FIX = "import os; open('a.py', 'w').write('half'); open('new.py', 'w'); os.remove('b.py')"


@pytest.mark.slow
def test_each_check_before_it_starts_gives_its_mend(branch, jarvis):
    assert "--base" in jarvis.fails("review", "--base", "nowhere")
    (branch.root / "notes.txt").touch()
    assert "git stash" in jarvis.fails("review")
    (branch.root / "notes.txt").unlink()
    jarvis.configure()
    assert "npm install -g @openai/codex" in jarvis.fails("review")
    jarvis.stand_in("codex", "sys.exit(1)")
    assert "codex login" in jarvis.fails("review")
    jarvis.cwd = jarvis.user
    assert "not in a git repository" in jarvis.fails("review")


def test_it_warns_on_main(branch, jarvis):
    branch.git("switch", "main")
    branch.expect([])
    assert "main branch" in jarvis("review").stderr


@pytest.mark.parametrize(
    ("file", "text", "command"),
    [
        ("Makefile", "test: all\n", "make test"),
        ("Makefile", "all:\n", ""),
        ("package.json", '{"scripts": {"test": "vitest"}}', "npm test"),
        ("package.json", '{"scripts": {"test": "echo Error: no test specified && exit 1"}}', ""),
        ("Cargo.toml", "", "cargo test"),
        ("go.mod", "", "go test ./..."),
        ("pyproject.toml", "[tool.pytest.ini_options]", "pytest"),
    ],
)
def test_the_test_command_is_found(branch, file, text, command):
    (branch.root / file).write_text(text)
    assert Repository(branch.root).test_command(rules_of(tokyo_settings()).tests) == command


def test_a_models_text_meets_no_shell_and_nothing_is_pushed(branch, jarvis):
    branch.git("clone", "--bare", ".", jarvis.folder / "origin")
    branch.git("remote", "add", "origin", jarvis.folder / "origin")
    branch.git("push", "--set-upstream", "origin", "feature")
    hostile = "`echo>pwned` $(echo>pwned); --amend"
    branch.review([finding(hostile, ":(top)*.py", slug=hostile)], [])
    assert branch.new_commits == ["fix(staff): echo-pwned-echo-pwned-amend"]
    assert hostile in branch.git("log", "-1")
    assert sorted(path.name for path in branch.root.iterdir()) == [".git", ":(top)*.py", "a.py", "b.py"]
    assert branch.git("ls-remote", "origin", "feature").startswith(branch.began)


def test_work_left_uncommitted_during_a_review_is_neither_committed_nor_lost(branch):
    meanwhile = "echo mine >> b.py; echo staged > c.py; git add c.py; echo litter > d.py"
    second = [finding("It leaks", "b.py")]
    report = branch.review(
        [finding("It crashes")],
        second,
        [finding("It hangs")],
        [],
        options=("--test", f"[ -e c.py ] || ({meanwhile})"),
    )
    assert "b.py holds uncommitted work" in report["skipped"][0]["why"]["en"]
    assert branch.git("diff", "--name-only", branch.began, "HEAD") == "a.py"
    assert ((branch.root / "b.py").read_text(), branch.git("status", "--porcelain")) == (
        "base\nmine\n",
        "M b.py\nA  c.py\n?? d.py",
    )


@pytest.mark.parametrize("obstacle", ["the fixer crashes", "a hook refuses"])
def test_a_fix_that_cannot_be_committed_is_rolled_back(branch, obstacle):
    (hook := branch.root / ".git/hooks/pre-commit").write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    report = branch.review(
        [finding("It crashes", mitigation=HALF_A_FIX + "; 1 / 0" * (obstacle == "the fixer crashes"))], []
    )
    assert (len(report["skipped"]), branch.git("status", "--porcelain"), branch.new_commits) == (1, "", [])


def test_ctrl_c_says_where_it_stopped_and_leaves_no_half_fix(branch, jarvis):
    branch.expect(
        [finding("It crashes"), finding("It leaks", mitigation=f"{HALF_A_FIX}; import time; time.sleep(600)")]
    )
    with subprocess.Popen(
        [*jarvis.command, "review", "--json"], cwd=branch.root, env=jarvis.env, stdout=subprocess.PIPE
    ) as process:
        eventually(lambda: not (branch.root / "b.py").exists())
        assert "already running" in jarvis.fails("review")
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert (process.returncode, report["stop"], report["stopped_in"], len(report["open"])) == (
        1,
        "interrupted",
        "fixing",
        1,
    )
    assert (branch.git("status", "--porcelain"), len(branch.new_commits)) == ("", 1)


@pytest.mark.slow
def test_a_voice_only_offers_a_review_and_a_click_runs_it_on_a_card(branch, jarvis):
    jarvis.configure(review=branch.config | {"repository": str(branch.root)})
    branch.expect([finding("It crashes")], [])
    jarvis.start()
    with pytest.raises(JarvisError, match="No review is on offer"):
        call_daemon(jarvis.home, "review/start", {})
    assert jarvis.say("ジャービス、セルフレビューして")["lines"][0]["verdict"] == "command"
    (card,) = eventually(lambda: jarvis.state()["job_cards"])
    assert (jarvis.state()["fires"], branch.new_commits) == ([], [])
    call_daemon(jarvis.home, card["rows"][0]["buttons"][0]["action"], {})
    eventually(lambda: "SC1" in json.dumps(jarvis.state()["job_cards"]))
    assert len(branch.new_commits) == 1
