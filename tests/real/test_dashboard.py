import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.real


def test_the_page_names_a_missing_claude_takes_a_typed_request_and_switches_mode(jarvis, dashboard):
    jarvis.start()
    page = dashboard()
    expect(page.locator("#banners")).to_contain_text("npm install -g @anthropic-ai/claude-code")
    page.get_by_placeholder("Type a request").fill("<b>明日の天気</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".card[data-state=posted] h2")).to_have_text("<b>明日の天気</b>")
    expect(page.locator(".card")).to_contain_text("Dry run")
    page.get_by_role("button", name="Meeting").click()
    expect(page.locator("#budget")).to_contain_text("200,000")
    assert "token" not in page.url
