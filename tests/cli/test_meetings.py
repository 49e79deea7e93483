import json

import pytest

from tests.support.install import python

AGENT = python("import sys; print('# 定例\\n霜月' if '納期は霜月' in sys.stdin.read() else '不明')")


@pytest.mark.slow
@pytest.mark.parametrize("running", [True, False])
def test_import_list_rename_ask_write_up_and_forget(jarvis, running):
    jarvis.use_agent(AGENT)
    if running:
        jarvis.start()
    good = jarvis.transcript("田中: 納期は霜月です", "鈴木: 承知しました", "田中: 以上です", name="a.txt")
    rows = (
        f"議題{number}です。{chr(0x4E00 + number)}の件は、{'続きを次の回に話しましょう。' * 2}"
        for number in range(3000)
    )
    other = jarvis.transcript(*rows, name="b.txt")  # larger than any other request may be
    done = jarvis("import", good, "missing.vtt", other, "--at", "2025-01-06 10:00", "--json", status=1)
    assert [json.loads(row)["lines"] for row in done.stdout.splitlines()] == [3, 3000]
    assert ("missing.vtt" in done.stderr, done.stderr.count("\n")) == (True, 1)

    assert "霜月" in jarvis("ask", "--meeting", "1", "納期はいつ？").stdout
    assert jarvis("minutes", "--meeting", "1").stdout.startswith("# 定例 2025-01-06 10:00")
    jarvis("meetings", "speaker", "1", "田中", "山田")
    jarvis("meetings", "rename", "LAST", "--", "-長い会議")
    listed = [(one["title"], one["speakers"], one["start"]) for one in jarvis.json("meetings")]
    start = "2025-01-06T10:00:00+09:00"
    assert listed == [("定例", ["山田", "鈴木"], start), ("-長い会議", [], start)]

    assert "3 lines and 2 cards" in jarvis("forget", "--meeting", "1").stdout
    assert jarvis.files_holding("霜月です") == []
    assert "no meeting 1" in jarvis.fails("meetings", "show", "1")


@pytest.mark.slow
def test_the_state_has_the_meeting_that_is_going_on(jarvis):
    assert jarvis.state()["meeting"] is None
    jarvis(
        "run",
        "--dry-run",
        "--exit-at-end",
        "--port",
        0,
        "--input",
        jarvis.transcript(*(f"議題{n}です" for n in range(5))),
    )
    assert [jarvis.state()["meeting"]] == jarvis.json("meetings")
