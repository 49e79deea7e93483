"""Links into the transcript, search, earlier days, and keeping the reader's place."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.hands import InputMethod, button, open_tab, press, scroll, search
from tests.support.puppet import Puppet

pytestmark = pytest.mark.real


BEGAN = datetime(2026, 5, 5, 10, tzinfo=UTC)
TALK = [(f"{BEGAN + timedelta(seconds=10 * index):%H:%M:%S}", f"発言{index}です") for index in range(250)]


@pytest.fixture
def talked(jarvis):
    """A home with `TALK` on 5 May, from 10:00 to 10:41."""
    jarvis.set_clock("2026-05-05 10:45")
    jarvis("run", "--input", jarvis.transcript(*TALK), "--exit-at-end", "--dry-run", "--port", 0)


def expect_opened_at(page, index):
    expect(page.locator("#lines [aria-current] p")).to_have_text(TALK[index][1])
    for _, text in TALK[index - 1 : index + 2]:
        expect(page.locator("#lines").get_by_text(text, exact=True)).to_be_in_viewport()


@pytest.mark.usefixtures("talked")
def test_a_time_in_an_answer_opens_its_line_at_an_address_that_lasts(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.start("--mode", "meeting")
    page = dashboard()
    agent.finish("10:05 と 10時30分 に話しました。18:00 は予定です。")
    jarvis.say("ジャービス、会議全体をまとめて")
    times = page.locator(".card[data-state=posted] .answer a")
    expect(times).to_have_text(["10:05", "10時30分"])
    times.first.click(delay=120)
    expect_opened_at(page, 30)
    bookmark = page.url
    scroll(page.locator("#scroller"), 2000)
    times.first.click()
    expect_opened_at(page, 30)
    times.last.click()
    expect_opened_at(page, 180)
    page.go_back()
    expect_opened_at(page, 30)
    page.go_back()
    expect(page.locator("#lines [aria-current]")).to_have_count(0)
    expect(page.locator("#lines li").last).to_be_in_viewport()

    jarvis.set_clock("2026-05-06 09:00")
    narrow = dashboard(viewport={"width": 400, "height": 700})
    narrow.goto(bookmark)
    expect_opened_at(narrow, 30)


@pytest.mark.usefixtures("talked")
def test_search_pages_keeps_to_the_day_and_opens_each_hit(jarvis, dashboard):
    agent = Puppet(jarvis)
    jarvis.set_clock("2026-05-06 09:00")
    jarvis.start()
    agent.finish("- **発言**は `二つ` です")
    jarvis.say("ジャービス、いくつあった")
    jarvis.settled(1)
    page = dashboard()
    hits = page.locator("#results li")

    page.get_by_role("searchbox").click()
    ime = InputMethod(page)
    ime.compose("はつげん")
    ime.confirm("発言")
    assert "q=" not in page.url
    page.keyboard.press("Enter")
    expect(hits).to_have_count(50)
    expect(hits.first).to_contain_text("発言は 二つ です")
    press(page, "More")
    expect(hits).to_have_count(100)
    hits.get_by_text("発言160です").click(delay=120)
    expect_opened_at(page, 160)
    expect(page.locator("#past")).to_contain_text("2026-05-05")
    page.go_back()
    expect(hits).to_have_count(100)
    expect(hits.get_by_text("発言160です")).to_be_in_viewport()
    hits.first.click()
    expect(page.locator("#fire-1")).to_be_focused()
    jarvis.say("新しい発言です")
    search(page, "発言")
    expect(hits.first).to_contain_text("新しい発言です")

    page.locator("#day").select_option("2026-05-05")
    expect(page.locator("#past")).to_contain_text("2026-05-05")
    search(page, "発言")
    expect(hits.first).to_contain_text("発言249です")
    for count in range(50, 250, 50):
        expect(hits).to_have_count(count)
        press(page, "More")
    expect(hits).to_contain_text([text for _, text in reversed(TALK)])
    expect(button(page, "More")).to_have_count(0)
    search(page, "二つ")
    expect(page.locator("#results")).to_have_attribute("data-empty", "Nothing was found on 2026-05-05.")


@pytest.mark.usefixtures("talked")
def test_an_earlier_day_opens_a_page_at_a_time_and_a_new_call_only_raises_the_sign(jarvis, dashboard):
    jarvis.set_clock("2026-05-06 09:00")
    jarvis.start("--dry-run")
    page = dashboard()
    page.locator("#day").select_option("2026-05-05")
    expect(page.locator("#lines li")).to_have_count(200)
    press(page, "Earlier lines")
    expect(page.locator("#lines p")).to_have_text([text for _, text in TALK])
    expect(page.get_by_text("発言50です")).to_be_in_viewport()
    press(page, "Back to today")
    expect(page.locator("#lines li")).to_have_count(0)
    page.go_back()
    expect(page.locator("#lines li")).to_have_count(200)

    jarvis.say("ジャービス、まとめて")
    expect(page.locator("#new-card")).to_have_text("↑ 1 new card")
    expect(page.locator("#day")).to_have_value("2026-05-05")
    expect(page.locator(".card")).to_have_count(0)
    press(page, "↑ 1 new card")
    expect(page.locator(".card h3")).to_be_in_viewport()
    expect(page.locator("#new-card")).to_be_empty()


@pytest.mark.usefixtures("talked")
def test_the_readers_place_outlasts_a_new_card_another_tab_and_many_banners(jarvis, dashboard):
    jarvis.start("--dry-run", "--mode", "meeting")
    for number in range(1, 9):
        call_daemon(jarvis.home, "ask", {"text": f"質問{number}"})
        jarvis.settled(number)
    page = dashboard()
    cards, lines = page.locator("#card-scroller"), page.locator("#scroller")
    expect(page.locator(".card")).to_have_count(8)
    expect(page.locator("#lines li").last).to_be_in_viewport()
    scroll(cards, 400)
    reading = page.locator("#fire-4").bounding_box()

    jarvis.say("ジャービス、天気を教えて")
    expect(button(page, "↑ 1 new card")).to_be_in_viewport(ratio=1)
    expect(page.locator("#fire-9")).to_have_attribute("data-state", "posted")
    expect(page.locator("header")).to_be_in_viewport(ratio=1)
    assert page.locator("#fire-4").bounding_box() == pytest.approx(reading, abs=1)

    place = scroll(lines, 1000)
    open_tab(page, "Rules")
    jarvis.say("その間の発言です")
    expect(page.locator("#lines li").last).to_contain_text("その間")
    open_tab(page, "Cards")
    assert page.locator("#fire-4").bounding_box() == pytest.approx(reading, abs=1)
    assert lines.evaluate("node => node.scrollTop") == place
    press(page, "↑ 1 new card")
    expect(page.locator("#fire-9")).to_be_in_viewport(ratio=1)
    expect(page.locator("#new-card")).to_be_empty()

    scroll(lines, 10**6)
    for name in ("wake", "ng", "modes", "tasks", "notifications"):
        jarvis.write(f"rules/{name}.yaml", "names: [\n")
    expect(page.locator(".banner.error")).to_have_count(5)
    expect(page.locator("#lines li").last).to_be_in_viewport()
    expect(page.locator("header")).to_be_in_viewport(ratio=1)


def test_a_narrow_window_never_scrolls_sideways_and_its_tools_suit_a_finger(jarvis, dashboard):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、" + "極秘" * 20 + "https://example.invalid/" + "a" * 200 + " を調べて")
    page = dashboard(viewport={"width": 400, "height": 700}, has_touch=True, color_scheme="light")
    expect(page.locator(".card")).to_be_visible()
    for view in ("Transcript", "Rules", "Machines", "Cards"):
        open_tab(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == 400
    theme = button(page, "Light or dark")
    box = theme.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    theme.tap()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
