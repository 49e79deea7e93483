import pytest
from playwright.sync_api import expect

from tests.support.install import DATA, DESKTOP, eventually
from tests.support.model_api import ANSWER, TOTAL_TOKENS

pytestmark = pytest.mark.real


def test_a_spoken_call_ends_as_a_card_and_a_mention_or_noise_in_no_call(jarvis, microphone, api, dashboard):
    microphone.plug_in()
    jarvis.start(source="mic")
    page = dashboard()
    jarvis.until_input_is("listening")
    noise = sorted((DATA / "noise").iterdir())
    assert len(noise) == 8
    for clip in (*noise, DATA / "speech/mention.ogg"):
        microphone.play(clip)
    assert [fire["state"] for fire in jarvis.settled(1, 120)] == ["ignored"]
    assert api.requests == []

    microphone.play(DATA / "speech/call.ogg")
    _, fire = jarvis.settled(2, 120)
    assert (fire["state"], fire["answer"], fire["tokens"]) == ("posted", "".join(ANSWER), TOTAL_TOKENS)
    assert "予定" in fire["request"]
    assert jarvis.state()["budget"]["spent"] == TOTAL_TOKENS
    assert len(jarvis.exported(f"transcripts/{jarvis.state()['day']}.jsonl")) == 2
    ((_, body),) = api.requests
    assert len(body.encode()) < 20_000
    assert fire["request"] in body
    expect(page.locator(".card[data-state=posted] strong")).to_have_text("10時")
    expect(page.locator("#budget")).to_contain_text(f"{TOTAL_TOKENS} / 30,000")


def test_a_microphone_is_found_late_and_reopened_after_it_goes(jarvis, microphone):
    jarvis.start("--dry-run", source="mic")
    jarvis.until_input_is("unavailable")
    microphone.plug_in()
    jarvis.until_input_is("listening")
    microphone.unplug()
    jarvis.until_input_is("unavailable")
    microphone.plug_in()
    jarvis.until_input_is("listening")
    microphone.play(DATA / "speech/name.ogg")
    microphone.play(DATA / "noise/floor.flac")
    microphone.play(DATA / "speech/request.ogg")
    assert [fire["state"] for fire in jarvis.settled(1, 120)] == ["posted"]


def test_a_new_default_input_is_followed_and_it_and_its_silence_are_told(jarvis, microphone):
    quick = {"no_signal_seconds": 1, "recheck_seconds": 0.5}
    jarvis.configure(microphone=quick, notify={"deaf_seconds": 1, "unseen_answers": False}, language="en")
    sent = jarvis.stand_in(DESKTOP)
    microphone.plug_in()
    microphone.add("headset")
    jarvis.start("--dry-run", source="mic")
    jarvis.until_input_is("no_signal")
    microphone.make_default("headset")
    eventually(lambda: "from room.monitor to headset.monitor" in str(sent()))
    eventually(lambda: "headset.monitor: The microphone gives pure silence" in str(jarvis.state()["alerts"]))
    assert "from room.monitor to headset.monitor" in str(jarvis.state()["alerts"])
    microphone.play(DATA / "speech/call.ogg", "headset")
    assert [fire["state"] for fire in jarvis.settled(1, 120)] == ["posted"]


def test_exact_silence_is_reported_as_no_signal(jarvis, microphone):
    jarvis.configure(microphone={"no_signal_seconds": 1})
    microphone.plug_in()
    jarvis.start("--dry-run", source="mic")
    jarvis.until_input_is("no_signal")
    assert "pure silence" in jarvis.state()["alerts"][0]["text"]["en"]
