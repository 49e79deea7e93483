"""The input, pausing, banners, signing in and reconnecting."""

import socket
import subprocess

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import Address
from tests.support.hands import (
    press,
)
from tests.support.install import DATA, eventually

pytestmark = pytest.mark.real


@pytest.mark.parametrize("source", ["file", "stdin"])
def test_a_pause_shows_with_resume_whatever_the_input(jarvis, dashboard, source):
    talk = jarvis.transcript("おはようございます")
    jarvis.start("--dry-run", source=talk if source == "file" else "-", stdin=subprocess.PIPE)
    page = dashboard()
    expect(page.locator("#input")).to_contain_text("Reading")
    press(page, "Pause")
    expect(page.locator("#input")).to_have_text("Paused")
    press(page, "Resume")
    expect(page.locator("#input")).to_contain_text("Reading")
    assert not jarvis.state()["paused"]


def test_the_meter_moves_and_pause_closes_the_microphone_across_a_restart(jarvis, microphone, dashboard):
    microphone.plug_in()
    daemon = jarvis.start("--dry-run", source="mic")
    page = dashboard()
    expect(page.locator("#input")).to_have_text("Listening")
    microphone.play(DATA / "noise/pink.flac")
    assert page.locator("#level").get_attribute("style")
    assert microphone.listeners() == 1
    press(page, "Pause")
    expect(page.locator("#input")).to_have_text("Paused")
    eventually(lambda: microphone.listeners() == 0)
    daemon.stop()
    jarvis.start("--dry-run", source="mic")
    eventually(lambda: jarvis.state()["input"]["state"] == "paused")
    jarvis("resume")
    eventually(lambda: jarvis.state()["input"]["state"] == "listening")


def test_a_broken_rule_file_is_shown_and_cleared(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard(locale="ja-JP")
    jarvis.write("rules/wake.yaml", "\nnames：[フライデー]\n")
    expect(page.locator(".banner.error")).to_contain_text("wake.yaml:2: 全角のコロン")
    jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    expect(page.locator("h1#name")).to_have_text("フライデー")
    expect(page.locator("#banners")).to_be_empty()


def test_after_a_restart_the_page_reconnects_with_nothing_missing_or_doubled(jarvis, dashboard):
    daemon = jarvis.start("--dry-run")
    port, page = Address.find(jarvis.home).port, dashboard()
    jarvis.say("ジャービス、一つ目を教えて")
    expect(page.locator(".card[data-state=posted]")).to_have_count(1)
    daemon.kill()
    expect(page.locator("#input")).to_contain_text("Reconnecting")
    jarvis(
        "run",
        "--input",
        jarvis.transcript("ジャービス、二つ目を教えて"),
        "--exit-at-end",
        "--dry-run",
        "--port",
        0,
    )
    jarvis.start("--dry-run", port=port)
    jarvis.say("ジャービス、三つ目を教えて")
    requests = [f"{count}つ目を教えて" for count in "一二三"]
    expect(page.locator(".card h3")).to_have_text(requests[::-1])
    expect(page.locator("#lines p")).to_have_text([f"ジャービス、{request}" for request in requests])


def test_it_listens_on_the_loopback_address_alone(jarvis):
    jarvis.start("--dry-run")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", Address.find(jarvis.home).port))


def test_signing_in_lasts_without_a_cookie_and_a_wrong_or_missing_token_is_named(jarvis, browser):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、まとめて")
    address = Address.find(jarvis.home)
    bare = address.url.partition("?")[0]
    with browser.new_context(locale="en-US") as context:
        (stranger := context.new_page()).goto(f"{bare}?token=wrong")
        expect(stranger.locator("body")).to_contain_text("The token is wrong or missing")
        for stored in ("", "stale"):
            stranger.evaluate("token => localStorage.token = token", stored)
            stranger.goto(bare)
            expect(stranger.locator("#input")).to_have_text("Not signed in")
            expect(stranger.locator("#banners")).to_contain_text("token is wrong or missing. Run jarvis open")
            expect(stranger.locator(".card")).to_have_count(0)
        stranger.close()
        for url in (address.url, f"{bare}?token=wrong", bare):
            (page := context.new_page()).goto(url)
        expect(page.locator(".card h3")).to_have_text("まとめて")
        assert context.cookies() == []


def test_a_browser_with_the_cookie_of_an_earlier_release_stays_signed_in_and_loses_it(jarvis, browser):
    jarvis.start("--dry-run")
    address = Address.find(jarvis.home)
    bare = address.url.partition("?")[0]
    cookie = {
        "name": f"jarvis_{address.port}",
        "value": address.token,
        "httpOnly": True,
        "sameSite": "Strict",
    }
    with browser.new_context(locale="en-US") as context:
        context.add_cookies([cookie | {"url": bare}])
        (page := context.new_page()).goto(f"{bare}#live")
        expect(page).to_have_url(f"{bare}#live")
        assert context.cookies() == []
        page.reload()
        jarvis.say("ジャービス、まとめて")
        press(page.locator(".card"), "Not called")
        expect(page.locator(".card")).to_have_attribute("data-state", "retracted")
