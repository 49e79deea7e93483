"""Hiding the talk, and forgetting it, in every view and every tab."""

import shutil

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import Address
from tests.support.hands import press, type_request
from tests.support.install import DESKTOP, eventually
from tests.support.teaching import CURRY
from tests.support.window import Window

pytestmark = pytest.mark.real


SECRET = "作り方"  # in one of the sentences that teach a rule, whose pattern is kept


@pytest.fixture
def window(tmp_path):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on the PATH")
    with Window(program, tmp_path / "profile") as window:
        yield window


def test_hiding_holds_in_every_tab_and_h_works_after_a_typed_request(jarvis, browser):
    jarvis.start("--dry-run")
    url = Address.find(jarvis.home).url
    with browser.new_context(locale="en-US") as context:
        (first := context.new_page()).goto(url)
        type_request(first, "極秘の件は")
        expect(first.locator(".card")).to_be_visible()
        first.keyboard.press("h")
        expect(first.locator("#request")).to_have_value("")
        (second := context.new_page()).goto(url)
        for page in (first, second):
            expect(page.locator(".card")).to_have_count(1)
            assert "極秘" not in page.inner_text("body")
        press(second, "Hide")
        for page in (first, second):
            expect(page.locator(".card")).to_be_visible()


def test_forgotten_words_leave_the_views_and_tabs_in_the_background(jarvis, window):
    jarvis.start("--dry-run", "--mode", "learning")
    for count, ending in enumerate(CURRY, 1):
        jarvis.say(f"ジャービス{ending}")
        jarvis.settled(count)
        jarvis.say("呼んでない")

    def open_views(last):
        tab = window.open(Address.find(jarvis.home).url)
        eventually(lambda: SECRET in tab.text("#cards"))
        for view, holder in (
            (f"live?q={SECRET}", "#results"),
            ("learning", "#rules"),
            ("machines", "#traced"),
        ):
            tab.evaluate(f"location.hash = {view!r}")
            eventually(lambda holder=holder: SECRET in tab.text(holder))
        tab.evaluate(f"location.hash = {last!r}")
        return tab

    def forget(words, tabs):
        jarvis("forget", "--last", "1h")
        eventually(lambda: not any(words in tab.text("body") for tab in tabs))

    tabs = [open_views(last) for last in ("learning", "machines", "tasks")]
    eventually(lambda: [tab.evaluate("document.hidden") for tab in tabs] == [True, True, False])
    forget(SECRET, tabs)

    tabs.pop(0).close()  # it was listening for both hidden tabs, and the other takes over
    jarvis.say("ジャービス、極秘の件を教えて")
    eventually(lambda: all("極秘" in tab.text("body") for tab in tabs))
    forget("極秘", tabs)


def test_only_an_answer_that_no_visible_tab_shows_raises_a_notification(jarvis, dashboard):
    notifications = jarvis.stand_in(DESKTOP)
    jarvis.start("--dry-run")
    page = dashboard()
    expect(page.locator("#budget")).to_contain_text("30,000")
    jarvis.say("ジャービス、一つ目を教えて")
    expect(page.locator(".card[data-state=posted]")).to_have_count(1)
    page.evaluate(
        "Object.defineProperty(document, 'visibilityState', {value: 'hidden'}); document.dispatchEvent(new Event('visibilitychange'))"
    )
    jarvis("say", "ジャービス、極秘の件を教えて")
    (sent,) = eventually(notifications)
    assert sent["arguments"][-1] == "ダッシュボードに回答が届きました。"
