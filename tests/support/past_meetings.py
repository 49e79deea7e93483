"""Meetings with minutes and tasks, put into a running daemon for the page to show."""

from datetime import datetime, timedelta

from jarvis_fsm.api.address import call_daemon
from tests.support.install import eventually, python

START = datetime.fromisoformat("2026-05-05T10:00:00+09:00")
HALF_PRICE = "では、学生なら半額にします。"  # said at 10:50, past the first page of the transcript
MINUTES = """# 来月からの料金

## 決定事項
- 学生は半額にする (10:50)。

## タスク
- 佐藤: 案内のメールを書く（金曜日まで）
- 鈴木: 料金ページを直す
"""
ANSWER = "**半額**です (10:50)。"
SECRETARY = python(
    f"import sys; print({MINUTES!r} if 'You write the minutes' in sys.stdin.read() else {ANSWER!r})"
)


def store_meeting(jarvis, title, *, days_earlier=0, lines=5):
    """Gives its id. A line begins every ten seconds; 田中 speaks for six of them, and 佐藤 for two."""
    talk = [
        {
            "text": HALF_PRICE if index == 300 else f"{index}件目の見積もりです。",
            "start": index * 10,
            "end": index * 10 + (2 if index % 2 else 6),
            "speaker": "佐藤" if index % 2 else "田中",
        }
        for index in range(lines)
    ]
    start = (START - timedelta(days=days_earlier)).isoformat()
    meeting = {"source": "test", "digest": title, "title": title, "start": start, "lines": talk}
    return call_daemon(jarvis.home, "import", meeting)["id"]


def write_minutes(jarvis, meeting):
    call_daemon(jarvis.home, "minutes", {"meeting": meeting})
    eventually(lambda: call_daemon(jarvis.home, f"meeting?meeting={meeting}")["minutes"])


def start_with_a_meeting(jarvis):
    """Starts the daemon, and gives the id of a meeting of 450 lines that has its minutes."""
    jarvis.use_agent(SECRETARY)
    jarvis.start()
    jarvis.say("ジャービス、会議モード")
    meeting = store_meeting(jarvis, "料金の会議", lines=450)
    write_minutes(jarvis, meeting)
    return meeting
