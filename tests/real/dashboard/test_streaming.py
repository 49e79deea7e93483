"""A card changes in place while its answer arrives, and disturbs nothing that a person is doing."""

import pytest
from playwright.sync_api import expect

from tests.support.hands import InputMethod, button, holding, press
from tests.support.install import eventually
from tests.support.model_api import ANSWER
from tests.support.puppet import Puppet

pytestmark = pytest.mark.real


def test_a_card_thinks_streams_keeps_its_characters_and_can_be_copied(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.start()
    page = dashboard(permissions=["clipboard-read", "clipboard-write"])
    card = page.locator(".card")
    jarvis.say("ジャービス、まとめて")
    expect(card.locator(".state")).to_have_text("thinking")
    agent.write("- **一つ目**\n")
    expect(card.locator("li strong")).to_have_text("一つ目")
    expect(card).to_have_attribute("data-state", "running")
    agent.finish("- 1200*3*12 円\n")
    expect(card.locator("li")).to_have_text(["一つ目", "1200*3*12 円"])
    expect(card).to_contain_text("tokens")
    press(card, "Copy")
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "- **一つ目**\n- 1200*3*12 円"


def test_a_held_press_lands_although_the_answer_grows_meanwhile(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.start()
    card = dashboard(locale="ja-JP").locator(".card")
    jarvis.say("ジャービス、まとめて")
    agent.write("- 一つ目\n")
    expect(card.locator("li")).to_have_count(1)
    with holding(button(card, "呼んでない")):
        agent.write("- 続き\n" * 5)
        eventually(lambda: "続き" in jarvis.state()["fires"][0]["answer"])
    expect(card).to_have_attribute("data-state", "retracted")
    assert jarvis.state()["fires"][0]["retraction"] == "false_fire"


def test_open_passages_the_focus_a_selection_and_a_composition_outlast_the_stream(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.start()
    page = dashboard()
    card, box = page.locator("#fire-1"), page.locator("#request")
    jarvis.say("納期は11月14日です")
    jarvis.say(
        "あ、" + "".join(map(chr, range(0x4E00, 0x6E00)))
    )  # so the first line is no longer recent talk
    jarvis.say("ジャービス、納期はいつだっけ")

    def stream(words):
        agent.write(f"- {words}\n")
        expect(card.locator(".answer li").last).to_have_text(words)

    stream("一つ目")
    card.get_by_text("Earlier passages sent: 1").click()
    button(card, "Not called").focus()
    stream("二つ目")
    expect(card.locator(".passage")).to_be_visible()
    expect(button(card, "Not called")).to_be_focused()

    card.locator(".answer li").first.select_text()
    stream("三つ目")
    assert page.evaluate("String(getSelection())").strip() == "一つ目"

    box.click()
    ime = InputMethod(page)
    ime.compose("h", "KeyH")
    ime.compose("ひよ")
    stream("四つ目")
    ime.compose("ひよう")
    agent.finish()
    expect(card).to_have_attribute("data-state", "posted")
    expect(card.locator(".passage")).to_be_visible()
    ime.confirm("費用")
    ime.compose("は")
    ime.confirm("は")
    expect(box).to_have_value("費用は")
    page.keyboard.press("Enter")
    expect(page.locator(".card h3")).to_have_text(["費用は", "納期はいつだっけ"])


@pytest.mark.parametrize("ending", ["posted", "failed"])
def test_an_answer_that_is_streaming_at_midnight_ends_on_screen(jarvis, dashboard, ending):
    agent = Puppet(jarvis)
    jarvis.set_clock("2026-05-05 20:00")
    jarvis.start("--mode", "meeting")
    page = dashboard()
    card = page.locator("#fire-1")
    # A jump of over ten seconds counts as sleep, which ends any answer. So the daemon must see it before the call.
    jarvis.set_clock("2026-05-05 23:59:51")
    expect(button(page, "Standby")).to_have_attribute("aria-pressed", "true")
    jarvis.set_clock("2026-05-05 23:59:51")
    jarvis.say("ジャービス、まとめて")
    agent.write("前半\n")
    expect(card.locator(".answer")).to_have_text("前半")
    jarvis.set_clock("2026-05-06 00:00")
    expect(page.locator("#day")).to_have_value("2026-05-06")
    page.reload()
    expect(card.locator(".answer")).to_have_text("前半")
    agent.finish("後半") if ending == "posted" else agent.fail()
    expect(card).to_have_attribute("data-state", ending)
    press(card, "Not called")
    expect(button(card, "Undo")).to_be_visible()


def test_a_429_and_a_cut_answer_are_each_named(jarvis, api, dashboard):
    jarvis.configure(agent=api.agent | {"timeout_seconds": 600})
    jarvis.start()
    page = dashboard()
    card = page.locator(".card").first

    api.status, api.retry_after = 429, 50
    jarvis.say("ジャービス、一つ目を教えて")
    expect(card).to_contain_text("The API is limiting requests. Trying again")
    expect(card).not_to_contain_text("thinking")
    press(card, "Not called")
    expect(card).to_have_attribute("data-state", "retracted")

    api.status, api.drops_connection = 200, True
    api.flowing.clear()
    jarvis.say("ジャービス、二つ目を教えて")
    expect(card.locator(".answer")).to_contain_text("明日は10時から")
    api.flowing.set()
    expect(card).to_contain_text("The connection to the API failed")

    api.drops_connection, api.stop_reason = False, "max_tokens"
    press(card, "Ask again")
    expect(card).to_contain_text("The answer was cut at its length limit")
    expect(card.locator(".answer")).to_contain_text(ANSWER[1])
