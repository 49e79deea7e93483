from datetime import date, timedelta

import pytest

from jarvis_fsm.api.todos import ListTasks
from jarvis_fsm.core import events
from jarvis_fsm.core.meetings.todos import with_checkboxes
from tests.support.meeting import bring_in, chat

QUOTE, VENUE = "見積もりを送る", "会場を探す"
TASKS = f"- {QUOTE}（担当: 佐藤、期限: 金曜）\n- 鈴木: {VENUE}"


def write_up(room, tasks=TASKS, meeting="last"):
    room.send(events.WriteMinutes(meeting=meeting))
    room.finish(f"# 定例\n\n## タスク\n{tasks}\n\n## 未決事項\n- 予算")


def listed(room, **fields):
    query = ListTasks(**fields)
    return query.result(query.read(room.store, room.settings))


def open_ids(room):
    return [task.id for task in listed(room)]


def ask(room, request, **fields):
    room.hear(f"ジャービス、{request}", **fields)
    return room.fire.answer


@pytest.fixture
def written(room):
    """A meeting with minutes, on Tuesday 5 May."""
    chat(room)
    write_up(room)
    return room


@pytest.fixture
def next_week(written):
    written.wait(days=7)
    return written


def test_a_tick_hides_one_task_moves_no_id_and_can_be_undone(written):
    first = listed(written)[0]
    assert (first.text, first.owner, first.due, first.due_date) == (QUOTE, "佐藤", "金曜", date(2026, 5, 8))
    written.send(events.TickTodos(("1-1",), done=True))
    written.restart()
    assert (open_ids(written), [task.done for task in listed(written, all=True)]) == (["1-2"], [True, False])
    written.send(events.TickTodos(("1-1",), done=False))
    assert open_ids(written) == ["1-1", "1-2"]


def test_an_unknown_id_ticks_nothing(written):
    assert "no task 1-3" in written.refusal(events.TickTodos(("1-1", "1-3"), done=True))
    assert open_ids(written) == ["1-1", "1-2"]


def test_a_tick_outlasts_new_minutes_and_holds_no_words(written):
    written.send(events.TickTodos(("1-1",), done=True))
    chat(written)
    write_up(written, f"1. 高橋: 図面を直す\n2. **佐藤さん**: {QUOTE}。")
    assert [task.text for task in listed(written)] == ["図面を直す"]
    assert ascii(written.store.meetings.get(1).ticks) == repr(written.store.meetings.get(1).ticks)


def test_two_people_with_the_same_task_are_ticked_apart_and_a_written_tick_can_be_undone(room):
    chat(room)
    write_up(room, f"- 佐藤: {VENUE}\n- 鈴木: {VENUE}\n- [x] {QUOTE}")
    room.send(events.TickTodos(("1-2",), done=True))
    room.send(events.TickTodos(("1-3",), done=False))
    assert open_ids(room) == ["1-1", "1-3"]


def test_tasks_go_and_come_back_with_their_minutes(written):
    written.send(events.Retract())
    assert open_ids(written) == []
    written.send(events.Undo(written.fire.id))
    assert open_ids(written) == ["1-1", "1-2"]


@pytest.mark.parametrize(
    ("tasks", "boxed"),
    [
        (f"- 佐藤\n  1. {QUOTE}\n  2. [ ] a\\*b", f"- 佐藤\n  - [x] {QUOTE}\n  - [ ] a\\*b"),
        (f"|担当|内容|\n|-|-|\n|佐藤|{QUOTE}|\n|-|{VENUE}|", f"- [x] {QUOTE} (担当: 佐藤)\n- [ ] {VENUE}"),
    ],
)
def test_checkboxes_change_nothing_else_in_the_minutes(room, tasks, boxed):
    chat(room)
    write_up(room, tasks)
    room.send(events.TickTodos(("1-1",), done=True))
    text = with_checkboxes(room.store.meetings.get(1), room.fire, room.settings)
    assert text == room.fire.answer.replace(tasks, boxed)


@pytest.mark.parametrize(
    "request_",
    [
        "先週の宿題は？",
        "前回の宿題って何だっけ",
        "先週の会議のタスクをまとめて",
        "5月5日の宿題を教えてください",
        "残ってる宿題ある？",
        "私のタスクは？",
        "what were last week's action items?",
        "show me the open tasks",
    ],
)
def test_earlier_tasks_are_listed_at_no_cost_without_the_ticked_ones(next_week, request_):
    next_week.send(events.TickTodos(("1-2",), done=True))
    answer = ask(next_week, request_)
    assert (f"- 佐藤: {QUOTE} (金曜 = 2026-05-08)" in answer, VENUE in answer) == (True, False)
    assert (len(next_week.prompts), "jarvis minutes" in answer) == (1, False)


@pytest.mark.parametrize("request_", ["先週の鈴木さんの宿題は？", "前回の私のタスクは？"])
def test_one_persons_tasks_are_listed_in_the_middle_of_another_meeting(next_week, request_):
    chat(next_week)
    answer = ask(next_week, request_, speaker="鈴木")
    assert (QUOTE in answer, VENUE in answer) == (False, True)


def test_only_the_time_named_is_listed_and_a_meeting_without_minutes_is_named(next_week):
    bring_in(next_week, "先月の話です", ago=timedelta(days=20))
    write_up(next_week, "- 高橋: 図面を直す", meeting=2)
    bring_in(next_week, "採用の話です", ago=timedelta(days=6), title="*採用*")
    answer = ask(next_week, "先週の宿題は？")
    assert (QUOTE in answer, "図面" in answer) == (True, False)
    assert "2026-05-06 \\*採用\\*。`jarvis minutes --meeting 3`" in answer


def test_minutes_of_only_the_first_half_are_said_to_be(written):
    chat(written, about="採用")
    written.wait(days=7)
    assert "jarvis minutes --meeting 1" in ask(written, "先週の宿題は？")


@pytest.mark.parametrize("request_", ["先週の宿題で一番急ぐのは？", "先週の高橋さんの宿題は？"])
def test_any_other_question_goes_to_the_agent_with_the_ticks(next_week, request_):
    next_week.send(events.TickTodos(("1-1",), done=True))
    assert ask(next_week, request_) == ""
    assert f"- [ ] 2026-05-05 鈴木: {VENUE}\n- [x] 2026-05-05 佐藤: {QUOTE}" in next_week.prompt


@pytest.mark.parametrize("pause", [0, 30])
@pytest.mark.parametrize("request_", ["私のタスクは？", "ここまでの宿題は？", "今日の宿題は？"])
def test_a_meeting_without_minutes_is_read_for_its_tasks(next_week, request_, pause):
    chat(next_week, about="採用")
    next_week.wait(minutes=pause)
    assert ask(next_week, request_) == ""
    assert ("採用の話その0" in next_week.prompt, "- [ ]" in next_week.prompt) == (True, False)


@pytest.mark.parametrize("scope", ["today", "off"])
@pytest.mark.parametrize("request_", ["先週の宿題は？", "前回の宿題は？", "残ってる宿題は？"])
def test_the_scope_keeps_earlier_tasks_out(next_week, scope, request_):
    next_week.set("rules.recall.scope", scope)
    assert (ask(next_week, request_), "- [ ]" in next_week.prompt) == ("", False)


def test_a_list_needs_no_budget(next_week):
    next_week.exhaust()
    assert QUOTE in ask(next_week, "先週の宿題は？")


@pytest.mark.parametrize("request_", ["先週の宿題は？", "見積もりの宿題は誰がやる？"])
def test_an_answer_from_the_tasks_is_forgotten_with_their_meeting(next_week, request_):
    if not ask(next_week, request_):
        next_week.finish(QUOTE)
    assert QUOTE in next_week.fire.answer
    next_week.send(events.ForgetMeeting(1))
    assert (next_week.fire.answer, open_ids(next_week)) == ("", [])
