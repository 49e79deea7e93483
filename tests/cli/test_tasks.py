import pytest

from jarvis_fsm import Jarvis
from tests.support.install import python


@pytest.mark.slow
def test_tasks_are_listed_and_ticked_with_or_without_the_daemon(jarvis):
    jarvis.use_agent(python("print('## タスク\\n- 佐藤: 見積もりを送る（1/10まで）\\n- 会場を探す')"))
    jarvis(
        "import", jarvis.transcript("佐藤: 見積もりは私が送ります", name="a.txt"), "--at", "2025-01-06 10:00"
    )
    jarvis("minutes", "--meeting", "1")
    done = jarvis("tasks", "done", "１ー１").stdout
    assert done == "   1-1  [x] 見積もりを送る  (佐藤; 1/10まで = 2025-01-10)\n"
    jarvis.start()
    unowned = {"text": "会場を探す", "owner": None, "due": None, "due_date": None, "done": False}
    assert jarvis.json("tasks") == [
        {"id": "1-2", "meeting": 1, "meeting_title": "2025-01-06 10:00", **unowned}
    ]
    assert "such as 3-1" in jarvis.fails("tasks", "undo", "1")
    client = Jarvis(jarvis.home)
    assert [task.done for task in client.tasks("last", ticked_too=True)] == [True, False]
    assert [task.id for task in client.tick_tasks("1-1", done=False)] == ["1-1"]
    assert "見積もりを送る" in client.ask("宿題は？", meeting=1).answer
