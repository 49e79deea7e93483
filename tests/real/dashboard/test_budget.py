"""The budget in the header, its banners, and the calls that it blocks."""

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.hands import press

pytestmark = pytest.mark.real


def cap(jarvis, tokens):
    jarvis.write("rules/modes.yaml", {"standby": {"tokens_per_day": tokens}})


@pytest.mark.parametrize("lift", ["Switch to meeting mode and answer", "Add 10,000 tokens"])
def test_one_click_answers_each_blocked_call_but_a_retracted_one(jarvis, dashboard, lift):
    cap(jarvis, 100)
    jarvis.start("--dry-run")
    page = dashboard()
    jarvis.say("ジャービス、天気を教えて")
    expect(page.locator(".card[data-state=blocked]")).to_contain_text("Choose a larger mode")
    press(page, "Not called")
    expect(page.locator(".card")).to_have_attribute("data-state", "retracted")
    jarvis.say("ジャービス、為替を教えて")
    jarvis.say("ジャービス、株価を教えて")
    expect(page.locator(".card[data-state=blocked]")).to_have_count(2)
    press(page, lift)
    expect(page.locator(".card[data-state=posted] h3")).to_have_text(["株価を教えて", "為替を教えて"])
    notes = page.locator(".card[data-state=blocked] .note")
    expect(notes).to_have_text(["Asked again as #5.", "Asked again as #4."])
    expect(page.locator("#banners")).to_be_empty()


def test_the_header_and_banners_stay_true_from_the_warning_to_the_day_after(jarvis, dashboard):
    jarvis.set_clock("2026-05-05 10:00")
    jarvis.start("--dry-run")
    page = dashboard()
    budget, banners = page.locator("#budget"), page.locator("#banners")
    jarvis.say("ジャービス、天気を教えて")
    spent = jarvis.settled(1)[0]["tokens"]

    def lower_cap(tokens):
        cap(jarvis, tokens)
        call_daemon(jarvis.home, "reload", {})
        expect(budget).to_contain_text(f"/ {tokens:,}")

    def calls_left_at(tokens):
        lower_cap(tokens)
        return jarvis.state()["budget"]["calls_left"]

    next(tokens for tokens in range(spent * 6, spent, -spent // 2) if calls_left_at(tokens) == 1)
    expect(budget).to_contain_text("about 1 call left")
    lower_cap(spent * 100 // 85)
    expect(banners).to_contain_text("85% spent")
    lower_cap(spent)
    expect(banners).to_contain_text("100% spent")

    jarvis.say("ジャービス、為替を教えて")
    expect(budget).to_contain_text("Today's tokens are spent.")
    jarvis.set_clock("2026-05-06 10:00")
    lower_cap(30_000)
    expect(budget).to_contain_text("There is room again")
    expect(page.locator("body")).not_to_contain_text("Today's tokens")
    press(budget, "Resume answers")
    expect(budget).to_contain_text("calls left")
    expect(budget).to_contain_text("0 / 30,000")
    expect(banners).to_be_empty()


def test_minutes_leave_the_calls_left_alone(jarvis, dashboard):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、天気を教えて")
    jarvis.say("あ、" + "".join(map(chr, range(0x4E00, 0x5A00))))
    jarvis.settled(1)
    page = dashboard()
    left = page.locator("#budget strong").inner_text()
    press(page, "Minutes")
    expect(page.locator("#fire-2")).to_have_attribute("data-state", "posted")
    answer, minutes = jarvis.state()["fires"]
    assert minutes["tokens"] > 2 * answer["tokens"]
    page.reload()
    expect(page.locator("#budget strong")).to_have_text(left)
