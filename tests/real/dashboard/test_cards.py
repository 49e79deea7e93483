"""Asking, retracting and retrying, and how a card is laid out."""

import pytest
from playwright.sync_api import expect

from tests.support.hands import button, double_click, open_tab, press, type_request
from tests.support.install import ECHO_REQUEST
from tests.support.puppet import Puppet

pytestmark = pytest.mark.real


def test_the_page_names_a_missing_claude_takes_a_typed_request_and_switches_mode(jarvis, dashboard):
    jarvis.start()
    page = dashboard()
    expect(page.locator("#banners")).to_contain_text("https://claude.ai/install.sh")
    page.keyboard.press("/")
    page.keyboard.type("what is the weather\n")
    expect(page.locator(".card.dry[data-state=posted] h3")).to_have_text("what is the weather")
    press(page, "Meeting")
    expect(page.locator("#budget")).to_contain_text("200,000")
    expect(page.locator("[aria-pressed=true][data-mode]")).to_have_text("Meeting3:00 left")
    assert "token" not in page.url


def test_markup_in_speech_and_answers_stays_text_and_no_other_host_is_asked(jarvis, dashboard):
    jarvis.use_agent(ECHO_REQUEST)
    jarvis.start()
    page, asked = dashboard(), []
    page.on("request", lambda request: asked.append(request.url))
    markup = "<img src=x onerror=alert(1)><script>alert(1)</script> [a](javascript:alert(1)) ![b](http://127.0.0.1:9/b.png)"
    jarvis.say(f"ジャービス、{markup} を説明して")
    expect(page.locator(".card[data-state=posted] .answer")).to_contain_text(
        "<script>alert(1)</script> [a](javascript:"
    )
    expect(page.locator("#lines")).to_contain_text(markup)
    expect(page.locator("main :is(img, script, a[href^=javascript])")).to_have_count(0)
    assert all(url.startswith(page.url) for url in asked)


def test_two_enters_or_a_double_click_ask_once_and_a_draft_outlasts_a_change_of_language(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    requests = page.locator(".card h3")
    type_request(page, "天気は")
    page.keyboard.press("Enter")
    expect(requests).to_have_text(["天気は"])
    page.locator("#request").fill("為替は")
    press(page, "日本語")
    expect(page.get_by_placeholder("依頼を入力")).to_have_value("為替は")
    double_click(button(page, "聞く"), between=lambda: expect(requests).to_have_count(2))
    jarvis.say("ジャービス、まとめて")
    expect(requests).to_have_text(["まとめて", "為替は", "天気は"])


def test_a_card_is_retracted_and_restored_and_only_a_false_fire_claims_to_teach(jarvis, dashboard):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、まとめて")
    page = dashboard()
    card = page.locator(".card").first
    for label, retraction, note in (
        ("Not called", "false_fire", "learns from this"),
        ("Bad answer", "cancelled", "Nothing is learned"),
    ):
        press(card, label)
        expect(card.locator("h3")).to_have_css("text-decoration-line", "line-through")
        expect(card).to_contain_text(note)
        assert jarvis.state()["fires"][0]["retraction"] == retraction
        press(card, "Undo")
        expect(card).to_have_attribute("data-state", "posted")
        expect(card).not_to_contain_text("learn")

    type_request(page, "天気は")
    expect(card.locator("h3")).to_have_text("天気は")
    expect(button(card, "Not called")).to_have_count(0)
    jarvis.say("呼んでない")
    expect(card.locator(".note")).to_have_text("Taken back. Nothing is learned from it.")


def test_a_mention_says_which_rule_stopped_it_until_it_is_answered(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    jarvis.say("ジャービスはどう思う")
    line = page.locator("#lines li")
    expect(line).to_contain_text("ng.after.wa (ng.yaml:")
    expect(page.locator(".card")).to_have_count(0)
    press(line, "Answer this")
    for _ in range(2):
        expect(page.locator(".card[data-state=posted] h3")).to_have_text("ジャービスはどう思う")
        expect(line.locator("p, button")).to_have_text(["ジャービスはどう思う"])
        page.reload()


def test_a_long_request_a_table_and_a_quote_leave_the_answer_readable(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.start()
    page = dashboard(viewport={"width": 400, "height": 700})
    request = "この文章を表にして。" + "来期の計画について長々と述べます。" * 100
    agent.finish(f"結論です\n\n> 引用です\n\n{'| 担当者 ' * 8}|\n{'|--:' * 8}|\n{'| 1,200,000 ' * 8}|")
    type_request(page, request)
    answer = page.locator(".card[data-state=posted] .answer")
    expect(answer).to_be_in_viewport(ratio=1)
    expect(answer.locator("blockquote")).to_have_css("border-left-style", "solid")
    expect(answer.locator("td").first).to_have_css("text-align", "right")
    table = answer.locator("table")
    assert table.evaluate(
        "table => table.scrollWidth > table.clientWidth"
    )  # it scrolls, and breaks no number
    expect(table).to_have_css("overflow-x", "auto")
    page.locator(".card summary").click()
    expect(answer).not_to_be_in_viewport()
    expect(page.locator(".card h3")).to_have_text(request)


def test_minutes_are_of_the_day_on_show_and_are_retried_rewritten_and_copied_whole(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.set_clock("2026-05-05 10:00")
    jarvis.start()
    for day, subject in (("05", "予算"), ("06", "採用")):
        jarvis.set_clock(f"2026-05-{day} 10:00")
        for number in range(5):
            jarvis.say(f"{subject}の話その{number}です")
    page = dashboard(permissions=["clipboard-read", "clipboard-write"])
    card = page.locator(".card").first
    page.locator("#day").select_option("2026-05-05")
    expect(page.locator("#past")).to_contain_text("2026-05-05")
    agent.finish("# 予算会議\n決定: なし")
    press(page, "Minutes")
    expect(card).to_contain_text("Covers 05-05")
    expect(card).to_have_attribute("data-state", "posted")
    assert ("予算の話" in agent.prompts[0], "採用の話" in agent.prompts[0]) == (True, False)
    expect(button(card, "Not called")).to_have_count(0)
    press(card, "Copy")
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("# 予算会議 2026-05-05 10:00")

    for retry in ("Ask again", "Minutes"):
        agent.fail()
        press(page, "Minutes")
        expect(card).to_contain_text("The agent ended with an error")
        agent.finish(f"{retry} の版")
        press(page, retry)
        expect(card.locator(".answer")).to_contain_text(f"{retry} の版")
        expect(page.locator("#cards")).not_to_contain_text("error")
        press(card, "Bad answer")
        expect(card).to_have_attribute("data-state", "retracted")
    agent.finish("書き直した版")
    press(page, "Minutes")
    expect(card.locator(".answer")).to_contain_text("書き直した版")


def test_a_retried_look_up_loses_its_error_and_its_tokens_are_in_the_chart(jarvis, api, dashboard):
    jarvis.start()
    page = dashboard()
    card = page.locator(".card").first
    jarvis.say("ジャービス、円相場を教えて")
    expect(card).to_have_attribute("data-state", "posted")
    api.status = 401
    press(card, "Look it up")
    expect(card).to_contain_text("not logged in")
    api.status = 200
    press(card, "Ask again")
    expect(page.locator("#fire-3")).to_have_attribute("data-state", "posted")
    expect(page.locator("#cards")).not_to_contain_text("not logged in")
    budgets = jarvis.state()["budgets"]
    assert budgets["look_up"]["spent"] > 0
    open_tab(page, "Rules")
    bars = page.get_by_role("img", name="Tokens").locator("g text")
    expect(bars).to_have_text([str(budgets[account]["spent"]) for account in ("live", "look_up")])
