import pytest
from loguru import logger

from jarvis_fsm import __version__
from jarvis_fsm.system.logs import log_to_file
from tests.support.install import DEMO_SHOWS, ECHO_REQUEST


def test_version_and_wrong_usage(jarvis):
    assert jarvis("--version").stdout == f"jarvis {__version__}\n"
    assert "standby" in jarvis("mode", "party", status=2).stderr


@pytest.mark.slow
def test_commands_work_while_the_daemon_is_down(jarvis):
    jarvis.write("rules/modes.yaml", "standby: {tokens_per_day: 3000}")
    calls = jarvis.transcript(*(f"ジャービス、質問{index}を教えて" for index in range(4)))
    jarvis("run", "--input", calls, "--exit-at-end", "--dry-run", "--port", 0)
    assert jarvis.state()["budget"]["state"] == "exhausted"
    assert "jarvis mode meeting" in jarvis.fails("budget", "resume")
    assert "ok" in jarvis("budget", "resume", "--extra", 5000).stdout
    jarvis("retract", 1)
    assert "no fire 99" in jarvis.fails("retract", 99)
    assert "not running" in jarvis.fails("say", "ジャービス")
    jarvis("mode", "learning")
    (jarvis.home.data / "action_log.jsonl").unlink()
    jarvis("export")
    assert [record["to"] for record in jarvis.exported("action_log.jsonl")[-3:]] == [
        "ok",
        "retracted",
        "learning",
    ]
    assert "learning" in jarvis("state").stdout


def test_replay_runs_in_virtual_time_and_changes_nothing(jarvis):
    path = jarvis.transcript(
        ("10:00:00", "ジャービス会議モード"), ("10:01:00", "ジャービス、まとめて"), ("14:00:00", "ジャービス")
    )
    records = jarvis.json("replay", path, path)
    half = records[: len(records) // 2]
    assert records == half * 2
    assert [
        (record["ts"][11:19], record.get("verdict") or record["to"])
        for record in half
        if record["event"] != "notice"
    ] == [
        *[("10:00:00", "mode"), ("10:00:00", "meeting")],
        *[("10:01:00", step) for step in ("fire", "filtered", "budget_checked", "running", "posted")],
        *[("13:00:00", "standby"), ("14:00:00", "await"), ("14:00:00", "awaiting"), ("14:00:10", "ignored")],
    ]
    assert (half[0]["source"], half[0]["mode"]) == ("talk.jsonl", "meeting")
    assert not jarvis.home.root.exists()


def test_talk_cannot_drive_the_terminal(jarvis):
    assert "[red]\x1b" not in jarvis("replay", jarvis.transcript("[red]\x1b[2J")).stdout


def test_explain_gives_an_object_for_every_line(jarvis):
    lines = "ジャービス、まとめて\n\nジャービスって\nジャービス\n呼んでない\nジャービス会議モード\nジャービス延長\nジャービス、えーと\n"
    verdicts = jarvis.json("rules", "explain", "-", stdin=lines)
    assert [verdict["verdict"] for verdict in verdicts] == [
        "fire",
        "ignore",
        "await",
        "retract",
        "mode",
        "command",
        "fire",
    ]
    assert (verdicts[0]["request"], verdicts[4]["mode"]) == ("まとめて", "meeting")
    assert "id: tte" in (jarvis.home.rules / "ng.yaml").read_text().splitlines()[verdicts[1]["line"] - 1]


def test_check_runs_the_examples(jarvis):
    assert "examples pass" in jarvis("rules", "check").stdout
    jarvis.write("rules/wake.yaml", "examples:\n  - {text: こんにちは, expect: fire}\n")
    assert jarvis.fails("rules", "check").startswith("wake.yaml:2: “こんにちは” should be fire")


def test_the_demo_plays_on_scratch_state(jarvis):
    printed = jarvis("demo").stdout
    assert {word: printed.count(word) for word in DEMO_SHOWS} == DEMO_SHOWS
    assert not jarvis.home.root.exists()


def test_a_live_demo_spends_the_real_budget_and_leaves_no_talk(jarvis):
    jarvis.use_agent(ECHO_REQUEST)
    assert "Re: 学生の料金はいくらでしたか" in jarvis("demo", "--live").stdout
    state = jarvis.state()
    assert (state["fires"], state["mode"]["state"]) == ([], "standby")
    assert state["budget"]["spent"] > 1500


def test_the_log_rotates(tmp_path):
    sink = log_to_file(tmp_path / "jarvis.log", largest_bytes=1000)
    for _ in range(200):
        logger.debug("x" * 100)
    logger.remove(sink)
    assert len(list(tmp_path.iterdir())) == 6


@pytest.mark.slow
def test_a_learned_rule_is_listed_reported_and_forgotten(jarvis):
    talk = [line for index in range(5) for line in (f"ジャービス、カレーを{index}皿頼んで", "呼んでない")]
    path = jarvis.transcript(*talk, "ジャービス、カレーはどこ")
    assert [
        record.get("pattern") for record in jarvis.json("replay", path) if record["event"] == "rule_learned"
    ] == ["カレー"]
    assert jarvis.json("rules", "learned") == []
    jarvis("run", "--input", path, "--exit-at-end", "--dry-run", "--port", 0)
    (rule,) = jarvis.json("rules", "learned")
    assert (rule["pattern"], rule["count"], rule["applied"], len(rule["evidence"])) == ("カレー", 5, 1, 5)
    assert "learned.yaml:" in jarvis("rules", "explain", "ジャービス、カレーを温めて").stdout
    assert (
        "## Dry runs\n\n| | This week | Week before | Change |\n|---|--:|--:|--:|\n| Calls | 5 |"
        in jarvis("report").stdout
    )
    assert "not a week" in jarvis.fails("report", "--week", "2026-W99")
    jarvis("rules", "forget", rule["id"])
    assert jarvis.json("rules", "explain", "ジャービス、カレーを温めて")[0]["verdict"] == "fire"


def test_eval_scores_labelled_lines_and_prints_the_mistakes(jarvis):
    lines = [
        '{"text": "ジャービス、まとめて", "expect": "fire"}',
        '{"text": "ジャービスはどう思う", "expect": "fire"}',
    ]
    printed = jarvis("rules", "eval", jarvis.transcript(*lines)).stdout
    assert "talk.jsonl:2: fire → ignore: ジャービスはどう思う" in printed
    assert "Calls fired: 1/2 (50.0%)" in printed
    assert "talk.jsonl:3: expected" in jarvis.fails(
        "rules", "eval", jarvis.transcript(*lines, '{"text": "x", "expect": "no"}')
    )


@pytest.mark.slow
def test_open_hands_the_browser_the_signed_in_address(jarvis):
    opened = jarvis.stand_in("browser")
    jarvis.env["BROWSER"] = str(jarvis.bin / "browser")
    assert "not running" in jarvis.fails("open")
    jarvis.start("--dry-run")
    jarvis("open")
    assert opened()[0]["arguments"] == [jarvis.state()["dashboard_url"]]
