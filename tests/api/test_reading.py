"""The routes by which the dashboard reads past meetings."""

from datetime import date, timedelta

import pytest

from jarvis_fsm import ErrorCode, JarvisError
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.core import events
from jarvis_fsm.daemon.page_updates import PageUpdates
from tests.support.meeting import bring_in, chat


def get(room, route, **parameters):
    return OPERATIONS["GET", route](**parameters).read(room.store, room.settings)


def ids(views):
    return [view["id"] for view in views]


def refusal(room, route, **parameters):
    with pytest.raises(JarvisError) as raised:
        get(room, route, **parameters)
    return raised.value.code


def write_up(room, meeting="last", title="定例"):
    room.send(events.WriteMinutes(meeting=meeting))
    room.finish(f"# {title}\n\n## タスク\n- 見積もりを送る\n- 会場を探す")
    return room.fire.id


def test_a_line_comes_with_its_neighbours_in_the_day_or_the_meeting(room):
    chat(room)
    room.wait(hours=1)
    chat(room)
    near = get(room, "lines/near", line=6, before=2, after=4)
    assert ids(near.pop("lines")) == [4, 5, 6, 7, 8, 9, 10]
    assert near == {
        "line": 6,
        "earlier": True,
        "later": False,
        "meeting": 2,
        "day": "2026-05-05",
        "within": "day",
    }
    near = get(room, "lines/near", line=6, after=0, within="meeting")
    assert (ids(near["lines"]), near["earlier"], near["later"]) == ([6], False, True)


def test_an_import_and_the_room_do_not_mix_and_a_stray_line_gets_its_day(room):
    start = room.now
    imported = bring_in(room, "一", "二", "三")
    room.hear("独り言")
    near = get(room, "lines/near", at=start, meeting=imported)
    assert (near["line"], ids(near["lines"]), near["within"]) == (1, [1, 2, 3], "meeting")
    near = get(room, "lines/near", at=start, within="meeting")
    assert (ids(near["lines"]), near["meeting"], near["within"]) == ([4], None, "day")
    assert ids(get(room, "lines", imports=False)["lines"]) == [4]
    assert len(get(room, "lines")["lines"]) == 4


def test_lines_of_one_instant_are_paged_in_order(room):
    for number in range(4):
        room.hear(f"同時の発言{number}")
    assert ids(get(room, "lines/near", line=3, before=1, after=1)["lines"]) == [2, 3, 4]


def test_talk_that_is_gone_is_not_found(room):
    chat(room)
    imported = bring_in(room, "一", "二")
    assert refusal(room, "lines/near") == ErrorCode.BAD_INPUT
    assert refusal(room, "lines/near", line=99) == ErrorCode.NOT_FOUND
    assert refusal(room, "lines/near", at=room.now + timedelta(hours=2)) == ErrorCode.NOT_FOUND
    room.sleep(days=room.settings.config.privacy.keep_days + 2)
    assert all(map(room.store.line, (1, 6)))
    assert {refusal(room, "lines/near", line=line) for line in (1, 6)} == {ErrorCode.NOT_FOUND}
    assert refusal(room, "meeting/fires", meeting=imported) == ErrorCode.NOT_FOUND


def test_talk_time_is_longest_first(room):
    for number, (speaker, seconds) in enumerate(
        [("佐藤", 2), (None, 0), ("鈴木", 7.5), ("佐藤", 3), (None, 0)]
    ):
        room.wait(seconds=10)
        room.hear(f"予算の話その{number}です", seconds=seconds, speaker=speaker)
    assert get(room, "meeting", meeting=1)["talk_time"] == [
        {"speaker": "鈴木", "seconds": 7.5, "lines": 1},
        {"speaker": "佐藤", "seconds": 5, "lines": 2},
        {"speaker": None, "seconds": 0, "lines": 2},
    ]


def test_a_meeting_has_the_cards_called_in_it_and_those_asked_about_it(room):
    imported = bring_in(room, "納期は金曜です", "承知しました")
    chat(room)
    room.answer()
    room.wait(minutes=1)
    room.ask("円周率は？")
    room.finish()
    room.wait(hours=2)
    room.ask("光の速さは？")
    room.finish()
    for meeting in (2, imported):
        room.ask("納期はいつ？", meeting)
        room.finish()
    minutes = write_up(room, 2)
    assert ids(get(room, "meeting/fires", meeting=2)["fires"]) == [1, 2, 4, minutes]
    assert ids(get(room, "meeting/fires", meeting=imported)["fires"]) == [5]


def test_meetings_that_share_a_start_are_paged_exactly(room):
    for number in range(5):
        bring_in(room, f"発言{number}")
    pages = [get(room, "meetings", limit=2)]
    while pages[-1]["more"]:
        first = pages[-1]["meetings"][0]
        pages.append(get(room, "meetings", limit=2, before=first["id"], until=room.now))
    assert [ids(page["meetings"]) for page in pages] == [[4, 5], [2, 3], [1]]
    assert refusal(room, "meetings", before=9) == ErrorCode.NOT_FOUND


def test_a_limit_gives_the_newest_meetings_tasks(room):
    for title in ("先週", "今週"):
        chat(room)
        write_up(room, title=title)
        room.wait(hours=1)
    page = get(room, "tasks", limit=3)
    listed = [(task["id"], task["meeting_title"]) for task in page["tasks"]]
    assert (listed, page["more"]) == ([("2-1", "今週"), ("2-2", "今週"), ("1-1", "先週")], True)
    assert not get(room, "tasks", limit=4)["more"]


def test_search_pages_lose_and_double_nothing_within_one_second(room):
    for number in range(7):
        room.hear(f"納期の話その{number}")
    pages = [get(room, "search", q="納期", limit=3)]
    while pages[-1]["more"]:
        pages.append(get(room, "search", q="納期", limit=3, after=pages[-1]["next"]))
    assert [[hit["line_ids"][0] for hit in page["results"]] for page in pages] == [[7, 6, 5], [4, 3, 2], [1]]
    assert pages[-1]["next"] is None


def test_a_hit_has_its_day_its_meeting_and_its_plain_text(room):
    imported = bring_in(room, "納期は**金曜**", "はい", ago=timedelta(days=3))
    room.ask("いつ？", imported)
    room.finish("納期は**金曜**です")

    def hits(day):
        found = get(room, "search", q="納期", day=date.fromisoformat(day))["results"]
        return [(hit["plain"], hit["day"], hit["meeting"], hit["fire_id"]) for hit in found]

    assert hits("2026-05-05") == [("Q: いつ？\nA: 納期は金曜です", "2026-05-05", imported, 1)]
    assert hits("2026-05-02") == [("納期は**金曜**", "2026-05-02", imported, None)]
    assert hits("2026-05-04") == []


def test_pages_hear_of_each_change_to_a_meeting_but_not_of_each_line(room, monkeypatch):
    published, send = [], room.send

    class Feed:
        def publish(self, kind, make_view):
            published.append(kind)

    def send_and_react(event):
        for effect in (effects := send(event)):
            updates.react(effect)
        return effects

    def is_news(change):
        published.clear()
        change()
        return "meetings" in published

    updates = PageUpdates(Feed(), room.orchestrator, str)
    monkeypatch.setattr(room, "send", send_and_react)
    assert is_news(lambda: chat(room))
    assert not is_news(lambda: (chat(room, about="会場"), room.answer()))
    assert is_news(lambda: write_up(room))
    assert is_news(lambda: room.send(events.TickTodos(("1-1",), done=True)))
    assert is_news(lambda: room.send(events.RenameMeeting(1, "予算会議")))
    assert is_news(lambda: bring_in(room, "一"))
