"""Timers, facts and open tasks."""

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.hands import press
from tests.support.past_meetings import start_with_a_meeting

pytestmark = pytest.mark.real


def test_timers_show_above_the_cards_and_among_the_tasks_until_cancelled(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    jarvis.say("ジャービス、30分たったら休憩と教えて")
    jarvis.say("ジャービス、50分たったら終了と教えて")
    expect(page.locator("#running-timers li")).to_contain_text(["休憩", "終了"])
    page.get_by_role("link", name="Tasks").click()
    timers = page.locator("#timers li")
    expect(timers.first).to_contain_text("min left")
    timers.first.get_by_role("button").dblclick(delay=100)
    expect(timers).to_have_count(1)
    assert ["終了" in timer["text"] for timer in jarvis.state()["timers"]] == [True]


def test_a_fact_is_added_removed_and_brought_back(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    page.get_by_role("link", name="Tasks").click()
    facts, box = page.locator("#facts li > span"), page.get_by_label("A fact to remember")
    jarvis.say("ジャービス、覚えておいて、A社の担当は佐藤さん")
    expect(facts).to_have_text(["A社の担当は佐藤さん"])
    box.fill("<i>締め日</i>は20日")
    press(page, "Remember")
    both = ["<i>締め日</i>は20日", "A社の担当は佐藤さん"]
    expect(facts).to_have_text(both)
    press(page.locator("#facts li").first, "Remove")
    expect(facts).to_have_text(both[1:])
    press(page, "Undo")
    expect(facts).to_have_text(both)

    box.fill("長" * 5000)
    press(page, "Remember")
    expect(page.locator("#toast")).to_contain_text("characters")
    expect(box).to_have_value("長" * 5000)


def test_a_task_is_ticked_and_opened_again_from_the_list_and_from_its_meeting(jarvis, dashboard):
    start_with_a_meeting(jarvis)
    page = dashboard()
    page.get_by_role("link", name="Tasks").click()
    tasks, both = page.locator("#open-tasks label"), ["案内のメールを書く", "料金ページを直す"]
    expect(page.locator("#open-tasks small").first).to_have_text("佐藤 · 金曜日まで · 料金の会議")
    tasks.first.click(delay=100)
    expect(tasks).to_have_text(both[1:])
    press(page, "Undo")
    expect(tasks).to_have_text(both)

    page.locator("#open-tasks a").first.click()
    box = page.locator("#meeting-tasks").get_by_label(both[0])
    box.click(delay=100)
    expect(tasks).to_have_text(both[1:])
    expect(box).to_be_checked()
    press(page, "Undo")
    expect(box).not_to_be_checked()
    assert [task["text"] for task in call_daemon(jarvis.home, "tasks")["tasks"]] == both
