import socket
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import Address
from tests.support.install import DATA, DESKTOP, ECHO_REQUEST, eventually, python

pytestmark = pytest.mark.real

expect.set_options(timeout=20_000)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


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


def test_a_card_appears_thinks_streams_and_can_be_copied(jarvis, dashboard):
    gates = [jarvis.folder / name for name in ("first", "second")]
    wait = "while not os.path.exists({!r}): time.sleep(0.02)\n".format
    jarvis.use_agent(
        python(
            f"import os, time\n{wait(str(gates[0]))}print('- **一つ目**', flush=True)\n{wait(str(gates[1]))}print('- 二つ目')"
        )
    )
    jarvis.start()
    page = dashboard(permissions=["clipboard-read", "clipboard-write"])
    card = page.locator(".card")
    jarvis.say("ジャービス、まとめて")
    expect(card.locator(".state")).to_have_text("thinking")
    gates[0].touch()
    expect(card.locator("li strong")).to_have_text("一つ目")
    expect(card).to_have_attribute("data-state", "running")
    gates[1].touch()
    expect(card.locator("li")).to_have_count(2)
    expect(card).to_contain_text("tokens")
    press(card, "Copy")
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "- **一つ目**\n- 二つ目"


@pytest.mark.parametrize(("label", "retraction"), [("Not called", "false_fire"), ("Bad answer", "cancelled")])
def test_a_card_is_retracted_and_restored(jarvis, dashboard, label, retraction):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、まとめて")
    card = dashboard().locator(".card")
    press(card, label)
    expect(card.locator("h3")).to_have_css("text-decoration-line", "line-through")
    assert jarvis.state()["fires"][0]["retraction"] == retraction
    press(card, "Undo")
    expect(card).to_have_attribute("data-state", "posted")


def test_the_banners_button_takes_the_next_mode_and_answers_the_blocked_call(jarvis, dashboard):
    jarvis.write("rules/modes.yaml", "standby: {tokens_per_day: 100}")
    jarvis.start("--dry-run")
    page = dashboard()
    jarvis.say("ジャービス、まとめて")
    expect(page.locator(".card[data-state=blocked]")).to_contain_text("Choose a larger mode")
    press(page, "Switch to meeting mode and answer")
    expect(page.locator(".card[data-state=posted] h3")).to_have_text("まとめて")
    expect(page.locator(".card[data-state=blocked]")).to_contain_text("Asked again as #2")
    expect(page.locator("#banners")).to_be_empty()


def test_a_mention_says_which_rule_stopped_it_and_can_be_answered(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    jarvis.say("ジャービスはどう思う")
    line = page.locator("#lines .stopped")
    expect(line).to_contain_text("ng.after.wa (ng.yaml:")
    expect(page.locator(".card")).to_have_count(0)
    press(line, "Answer this")
    expect(page.locator(".card[data-state=posted] h3")).to_have_text("ジャービスはどう思う")
    expect(line).to_have_count(0)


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


def test_the_machines_light_their_states_and_a_fire_shows_its_trace(jarvis, dashboard):
    jarvis.start("--dry-run", "--mode", "meeting")
    page = dashboard()
    page.get_by_role("link", name="Machines").click()
    jarvis.say("ジャービス、まとめて")
    expect(page.locator(".node.current")).to_have_text(["meeting", "posted", "ok"])
    expect(page.locator("#trace td:nth-child(3)")).to_have_text(
        ["heard", "filtered", "budget_checked", "running", "posted"]
    )


def test_an_earlier_day_opens_by_date_a_page_at_a_time(jarvis, dashboard):
    began = datetime(2026, 5, 5, 10, tzinfo=UTC)
    lines = [(f"{began + timedelta(seconds=index):%H:%M:%S}", f"発言{index}です") for index in range(250)]
    jarvis("run", "--input", jarvis.transcript(*lines), "--exit-at-end", "--dry-run", "--port", 0)
    jarvis.start("--dry-run")
    page = dashboard()
    page.locator("#day").select_option("2026-05-05")
    expect(page.locator("#lines li")).to_have_count(200)
    press(page, "Earlier lines")
    expect(page.locator("#lines p")).to_have_text([text for _, text in lines])
    press(page, "Back to today")
    expect(page.locator("#lines li")).to_have_count(0)


def test_one_key_hides_the_talk_and_a_narrow_window_never_scrolls_sideways(jarvis, dashboard):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、" + "極秘" * 20 + "https://example.invalid/" + "a" * 200 + " を調べて")
    page = dashboard(viewport={"width": 400, "height": 700})
    expect(page.locator(".card")).to_be_visible()
    for view in ("Transcript", "Rules", "Machines", "Cards"):
        page.get_by_role("link", name=view).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 400
    page.keyboard.press("h")
    page.reload()
    expect(page.locator(".card")).to_have_count(1)
    assert "極秘" not in page.inner_text("body")
    page.keyboard.press("h")
    expect(page.locator(".card")).to_be_visible()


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


def test_it_listens_on_the_loopback_address_alone(jarvis):
    jarvis.start("--dry-run")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", Address.find(jarvis.home).port))


def test_signing_in_lasts_without_a_cookie_and_a_browser_that_has_not_is_told_how(jarvis, browser):
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、まとめて")
    address = Address.find(jarvis.home)
    bare = address.url.partition("?")[0]
    with browser.new_context(locale="en-US") as context:
        (stranger := context.new_page()).goto(bare)
        expect(stranger.locator("#input")).to_contain_text("jarvis state")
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


def test_facts_are_listed_as_text_follow_the_room_and_can_be_removed(jarvis, dashboard):
    markup = "<img src=x onerror=alert(1)> **A社**"
    jarvis("facts", "add", markup)
    jarvis.start("--dry-run")
    page = dashboard()
    page.get_by_role("link", name="Rules").click()
    facts = page.locator("#facts li span")
    expect(facts).to_have_text([markup])
    jarvis.say("ジャービス、覚えておいて、B社の担当は高橋さん")
    expect(facts).to_have_text(["B社の担当は高橋さん", markup])
    press(page.locator("[data-fact='1']"), "Remove")
    expect(facts).to_have_text(["B社の担当は高橋さん"])
    press(page, "日本語")
    press(page.locator("#facts"), "削除")
    expect(facts).to_have_count(0)
