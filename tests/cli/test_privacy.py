import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.install import ECHO_REQUEST, eventually

SECRET = "買収額は九億円"


def talk_about_the_secret(jarvis):
    jarvis.say(f"{SECRET}です")
    jarvis.say(f"ジャービス、{SECRET}で妥当か教えて")
    jarvis.settled(1)
    jarvis.say("呼んでない")
    assert len(jarvis.files_holding(SECRET)) >= 5


@pytest.mark.slow
@pytest.mark.parametrize(("running", "span"), [(True, ("--last", "10m")), (False, ("--day", "today"))])
def test_forget_leaves_the_text_in_no_file(jarvis, running, span):
    jarvis.use_agent(ECHO_REQUEST)
    daemon = jarvis.start()
    talk_about_the_secret(jarvis)
    spent = jarvis.state()["budget"]["spent"]
    if not running:
        daemon.kill()
    assert "Forgot 3 lines and 1 cards" in jarvis("forget", *span).stdout
    assert jarvis.files_holding("九億") == []
    assert (jarvis.state()["fires"], jarvis.state()["budget"]["spent"]) == ([], spent)


def test_keep_one_day_and_advance_two(jarvis):
    jarvis.configure(privacy={"keep_days": 1})
    jarvis.shift_clock()
    jarvis.start("--dry-run")
    talk_about_the_secret(jarvis)
    jarvis.shift_clock(days=2)
    eventually(lambda: jarvis.state()["budget"]["spent"] == 0)
    eventually(lambda: jarvis.files_holding("九億") == [])


@pytest.mark.parametrize(
    "arguments", [(), ("--last", "10"), ("--day", "5/5"), ("--last", "1m", "--day", "today")]
)
def test_forget_guesses_at_nothing(jarvis, arguments):
    assert "Give" in jarvis("forget", *arguments, status=2).stderr


@pytest.mark.slow
def test_a_followed_transcript_is_not_heard_while_paused(jarvis):
    path = jarvis.transcript("ジャービス、一時停止", "黒猫の話")
    daemon = jarvis.start("--dry-run", source=path)
    eventually(lambda: jarvis.state()["paused"])
    daemon.stop()
    jarvis("resume")
    jarvis.start(
        "--dry-run", source=jarvis.transcript("ジャービス、一時停止", "黒猫の話", "ジャービス、予定を教えて")
    )
    jarvis.settled(1)
    assert jarvis.files_holding("黒猫") == []


def test_a_folder_of_daily_files_rolls_over_at_midnight(jarvis):
    folder = jarvis.folder / "daily"
    folder.mkdir()
    (folder / "2020-01-01.txt").write_text("ジャービス、古い質問を教えて\n", encoding="utf-8")
    jarvis.shift_clock()
    jarvis.start("--dry-run", source=folder)
    for days in (0, 1):
        jarvis.shift_clock(days=days)
        (folder / f"talk-{jarvis.state()['day']}.TXT").write_text(
            f"ジャービス、質問{days}を教えて\n", encoding="utf-8"
        )
        assert [fire["request"] for fire in jarvis.settled(1)] == [f"質問{days}を教えて"]


@pytest.mark.slow
def test_a_shorter_retention_waits_for_forget_expired(jarvis):
    now = datetime.now(UTC)
    days = [
        json.dumps({"ts": (now - timedelta(day)).isoformat(), "text": f"第{day}回の話"}) for day in range(20)
    ]
    jarvis("run", "--dry-run", "--port", 0, "--exit-at-end", "--input", jarvis.transcript(*days[::-1]))
    jarvis.configure(privacy={"keep_days": 1})
    jarvis("mode", "meeting")
    assert "jarvis forget --expired" in jarvis.state()["alerts"][0]["text"]["en"]
    assert "Forgot 18 lines" in jarvis("forget", "--expired").stdout
    assert (jarvis.files_holding("第19回"), jarvis.state()["alerts"]) == ([], [])
