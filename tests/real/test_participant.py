import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import soundfile
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.install import DATA, eventually, python
from tests.support.model_api import TOTAL_TOKENS, tool_use

pytestmark = pytest.mark.real

CALL = DATA / "speech/call.ogg"
PAGE = {
    "type": "web_search_result",
    "title": "為替の動き",
    "url": "https://example.com/yen",
    "encrypted_content": "x",
}


def searching(body):
    tools = [tool["name"] for tool in body.get("tools", ())]
    if tools == ["web_search"]:
        return [
            {
                "type": "server_tool_use",
                "id": "srvtoolu_1",
                "name": "web_search",
                "input": {"query": "円相場"},
            },
            {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": [PAGE]},
        ]
    return (
        tool_use("WebSearch", query="円相場")
        if tools and "tool_result" not in json.dumps(body["messages"])
        else None
    )


def test_a_look_up_offers_web_search_alone_holds_no_talk_and_shows_its_sources(jarvis, api, dashboard):
    api.reply = searching
    jarvis.configure(agent=api.agent, persona=str(jarvis.write("config/me.md", "私は社長です")))
    jarvis.start()
    page = dashboard()
    jarvis.say("内緒の話です")
    jarvis.say("ジャービス、円相場を教えて")
    page.get_by_role("button", name="Look it up").click()
    expect(page.get_by_role("link", name=PAGE["title"])).to_have_attribute(
        "href", PAGE["url"], timeout=30_000
    )
    ordinary, *looked_up = (body for _, body in api.requests)
    assert ("内緒" in ordinary, "社長" in ordinary, json.loads(ordinary).get("tools", [])) == (True, True, [])
    assert [[tool["name"] for tool in json.loads(body)["tools"]] for body in looked_up] == [
        ["WebSearch"],
        ["web_search"],
        ["WebSearch"],
    ]
    assert not any(word in body for body in looked_up for word in ("内緒", "社長"))
    budgets = jarvis.state()["budgets"]
    assert (budgets["live"]["spent"], budgets["look_up"]["spent"]) == (TOTAL_TOKENS, 3 * TOTAL_TOKENS)


def test_the_page_searches_shows_passages_writes_minutes_and_forgets(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    for text in (
        "納期は11月14日です",
        "あ、" + "".join(map(chr, range(0x4E00, 0x6E00))),
        "ジャービス、納期はいつだっけ",
    ):
        jarvis.say(text)
    page.get_by_text("Earlier passages sent: 1").click()
    expect(page.locator(".card .passage")).to_contain_text("11月14日")
    page.get_by_role("button", name="Minutes").click()
    expect(page.locator(".card").first).to_contain_text("Covers")
    page.get_by_role("searchbox").fill("11月")
    page.keyboard.press("Enter")
    expect(page.locator("#results li")).to_have_count(1)
    jarvis("forget", "--last", "5m")
    expect(page.locator("body")).not_to_contain_text("11月14日")


def test_two_inputs_fire_once_each_time_and_its_own_voice_never(jarvis, microphone):
    microphone.plug_in()
    microphone.add("online")
    soundfile.write(voice := jarvis.folder / "voice.wav", *soundfile.read(CALL))
    agent = {"backend": "command", "command": python("print('ジャービス、明日の会議の予定を教えて')")}
    config = {"agent": agent, "microphone": {"second_device": "online", "no_signal_seconds": 600}}
    jarvis.write("rules/wake.yaml", {"timing": {"duplicate_seconds": 0, "read_aloud_seconds": 0}})
    jarvis.configure(**config)
    jarvis.start(source="mic")
    eventually(lambda: (jarvis.state()["second_input"] or {}).get("state") == "listening", 120)
    jarvis.until_input_is("listening")

    def heard_so_far():
        """Whisper works in order, so once it has written this line it has done all before it."""
        count = len(lines())
        microphone.play(DATA / "noise/floor.flac")
        microphone.play(DATA / "speech/mention.ogg")
        eventually(lambda: any("便利" in line["text"] for line in lines()[count:]), 120)
        return [line["speaker"] for line in lines() if "予定" in line["text"]], [
            f["state"] for f in jarvis.state()["fires"]
        ].count("posted")

    def lines():
        return call_daemon(jarvis.home, "lines")["lines"]

    microphone.play(CALL, "online")
    assert heard_so_far() == (["通話"], 1)
    assert [
        check["status"]
        for check in jarvis.json("doctor")[0]["checks"]
        if check["id"] in ("microphone", "second_input")
    ] == ["ok"] * 2
    jarvis.configure(
        **config, speak={"enabled": True, "command": [shutil.which("paplay"), "--device=room", str(voice)]}
    )
    jarvis("reload")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda sink: microphone.play(CALL, sink), ("room", "online")))
    eventually(microphone.is_playing, 120)
    eventually(lambda: not microphone.is_playing())
    speakers, fired = heard_so_far()
    assert (len(speakers), fired) == (2, 2)
