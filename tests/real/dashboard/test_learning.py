"""The Rules and Machines tabs, and the remembered facts."""

import re

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.hands import button, double_click, open_tab, press
from tests.support.teaching import CURRY, REMARKS

pytestmark = pytest.mark.real


def test_a_proposed_rule_is_accepted_tried_and_removed(jarvis, dashboard):
    talk = [line for index in range(5) for line in (f"ジャービス、カレーを{index}皿頼んで", "呼んでない")]
    path = jarvis.transcript("ジャービス、カレーの原価は", *talk)
    jarvis("run", "--input", path, "--exit-at-end", "--dry-run", "--port", 0)
    jarvis.start("--dry-run")
    page = dashboard()
    press(page, "See the rules")
    expect(page.locator("#rules li")).to_have_count(5)
    expect(page.locator("#charts")).to_contain_text("83%")
    expect(page.locator("#report")).to_contain_text("Dry runs")
    press(page, "Accept")
    expect(page.locator("#rules [data-state=active]")).to_have_count(1)
    page.get_by_placeholder("Try a sentence").fill("ジャービス、カレーを温めて")
    press(page, "Try")
    expect(page.locator("#verdict")).to_contain_text("learned.yaml")
    press(page, "Remove")
    expect(page.locator("#rules .card")).to_have_count(0)


def test_rules_go_one_at_a_time_with_undo_and_leave_their_weeks_report_alone(jarvis, dashboard):
    jarvis.set_clock("2026-05-05 10:00")
    jarvis.start("--dry-run", "--mode", "learning")
    for count, ending in enumerate(CURRY + REMARKS, 1):
        jarvis.say(f"ジャービス{ending}")
        jarvis.settled(count)
        jarvis.say("呼んでない")
    page = dashboard()
    rules, report = page.locator("#rules .card"), page.locator("#report")

    expect(page.locator("[data-notice=rule_learned]")).to_be_visible()
    press(page.locator("#fire-10"), "Undo")
    expect(page.locator("#fire-10")).to_have_attribute("data-state", "posted")
    expect(page.locator("#banners")).not_to_contain_text("じゃない")
    press(page.locator("#fire-10"), "Not called")
    open_tab(page, "Rules")
    expect(rules).to_have_count(2)

    jarvis.set_clock("2026-05-12 10:00")
    jarvis.say("ジャービス、天気を教えて")
    page.goto(f"{page.url}?week=2026-W18")
    expect(report).to_contain_text("2026-W18")
    open_tab(page, "Cards")
    press(page, "Open the report")
    expect(report).to_contain_text("2026-W19")
    expect(report).to_contain_text("カレー")
    expect(page.locator("#week")).to_have_value("2026-W19")
    written = report.text_content()

    def until_the_next_is_under_the_pointer():
        expect(rules).to_have_count(1)
        button(rules, "Remove").hover()

    double_click(button(rules.first, "Remove"), between=until_the_next_is_under_the_pointer)
    press(page.locator("#toast"), "Undo")
    expect(rules).to_have_count(2)
    for left in (1, 0):
        press(rules.first, "Remove")
        expect(rules).to_have_count(left)
    page.reload()
    expect(report).to_contain_text("2026-W19")
    assert report.text_content() == written


def test_the_machines_show_the_present_in_words_whatever_day_is_chosen(jarvis, dashboard):
    jarvis.set_clock("2026-05-05 10:00")
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、昨日の件を教えて")
    jarvis.settled(1)
    jarvis.set_clock("2026-05-06 10:00")
    call_daemon(jarvis.home, "mode", {"mode": "meeting"})
    page = dashboard()
    page.locator("#day").select_option("2026-05-05")
    expect(page.locator(".card")).to_have_count(1)
    open_tab(page, "Machines")
    jarvis.say("ジャービス、まとめて")
    expect(page.locator("#traced option")).to_have_text([re.compile("まとめて")])
    expect(page.locator(".node.current")).to_have_text(["meeting", "answered", "enough left"])
    steps = page.locator("#trace td:nth-child(3)")
    expect(steps).to_have_text(["heard", "queued", "starting", "thinking", "answered"])
    press(page, "日本語")
    expect(page.locator(".node.current")).to_have_text(["会議", "回答済み", "余裕あり"])
    assert re.findall("[a-z_]{3,}", page.locator("#machines-view").text_content()) == []


def test_facts_are_listed_as_text_follow_the_room_and_can_be_removed(jarvis, dashboard):
    markup = "<img src=x onerror=alert(1)> **A社**"
    jarvis("facts", "add", markup)
    jarvis.start("--dry-run")
    page = dashboard()
    open_tab(page, "Tasks")
    facts = page.locator("#facts li span")
    expect(facts).to_have_text([markup])
    jarvis.say("ジャービス、覚えておいて、B社の担当は高橋さん")
    expect(facts).to_have_text(["B社の担当は高橋さん", markup])
    press(page.locator("[data-fact='1']"), "Remove")
    expect(facts).to_have_text(["B社の担当は高橋さん"])
    press(page, "日本語")
    press(page.locator("#facts"), "削除")
    expect(facts).to_have_count(0)
