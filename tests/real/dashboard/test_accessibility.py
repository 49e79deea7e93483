"""Every view, full of content, judged by axe-core and at the width of a phone; and the main paths by keyboard."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from jarvis_fsm.api.address import call_daemon
from tests.support.install import ROOT, eventually, python
from tests.support.past_meetings import (
    HALF_PRICE,
    MINUTES,
    start_with_a_meeting,
    store_meeting,
    write_minutes,
)

pytestmark = pytest.mark.real

NARROW = {"width": 400, "height": 760}
WIDE = {"width": 1180, "height": 4000}  # axe-core may skip the colours of what is scrolled out of sight
UNBROKEN = "Quarterly_pricing_review_" * 4
RICH_ANSWER = f"""**比較**です。[資料](https://example.com/{UNBROKEN}) と `{UNBROKEN}`

| プラン | 月額 | 年額 | 対象 | 解約 | 備考 |
|---|--:|--:|---|---|---|
| 学生 | 1,500円 | 18,000円 | 在学中の人 | いつでも | {UNBROKEN} |

> 料金は来月から変わります。

```
{UNBROKEN}
```"""
AGENT = f"""
import sys, time
prompt = sys.stdin.read()
request = prompt.split("<request>")[-1]
if "You write the minutes" in prompt: print({MINUTES!r}, flush=True), "20件目" in prompt and time.sleep(600)
elif "失敗" in request: sys.exit("no such model")
else: print({RICH_ANSWER!r})
"""
# What sticks out of the window, or out of a box that hides or scrolls it. A table in an answer may scroll by itself.
CUT_OFF = """() => [...document.querySelectorAll("html, body *:not(svg *, .markdown table *)")]
  .filter((node) => node.checkVisibility() && !node.matches(".unseen"))
  .filter((node) => {
    const { left, right } = node.getBoundingClientRect();
    const overflows = node.scrollWidth > node.clientWidth + 1 && node.matches("html, .scroller, #banners, button, nav, dialog");
    return overflows || left < 0 || right > innerWidth;
  })
  .map((node) => node.outerHTML.slice(0, 100))"""
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 100)} ${nodes[0].failureSummary}`)"""


@pytest.fixture
def axe():
    script = ROOT / ".tools/node_modules/axe-core/axe.min.js"
    if not script.exists():
        pytest.skip("needs `npm install --prefix .tools axe-core`")
    return script.read_text(encoding="utf-8")


def fill_every_view(jarvis):
    """Gives the id of a meeting with minutes."""
    jarvis.use_agent(python(AGENT), timeout_seconds=600)
    too_old = (datetime.now(UTC) - timedelta(minutes=3)).isoformat()
    jarvis.start(source=jarvis.transcript(f'{{"ts": "{too_old}", "text": "ジャービス、さっきの件を教えて"}}'))
    jarvis.settled(1)
    jarvis.say("ジャービス、会議モード")
    meeting = store_meeting(jarvis, f"料金の会議 {UNBROKEN}", lines=12)
    call_daemon(jarvis.home, "meeting/speaker", {"meeting": meeting, "old": "田中", "new": UNBROKEN})
    write_minutes(jarvis, meeting)
    call_daemon(jarvis.home, "facts/add", {"text": f"資料は {UNBROKEN}"})
    for line in (
        "ジャービス、カレーの原価は",
        *(line for count in range(5) for line in (f"ジャービス、カレーを{count}皿頼んで", "呼んでない")),
        "ジャービスは料金に詳しいね",
        "ジャービス、90分たったら休憩と教えて",
        "ジャービス、失敗の理由を教えて",
        f"ジャービス、{'料金と対象と解約の条件と、' * 12}全部を比べて",
    ):
        jarvis.say(line)
        jarvis.settled(1)
    never_written_up = store_meeting(jarvis, "長い会議", days_earlier=1, lines=21)
    call_daemon(jarvis.home, "minutes", {"meeting": never_written_up})
    jarvis.write("rules/modes.yaml", "meeting: {tokens_per_day: 100}")
    jarvis.write("rules/wake.yaml", "names：[フライデー]")
    eventually(lambda: (state := jarvis.state())["rules"]["errors"] and state["budget"]["cap"] == 100)
    jarvis.say("ジャービス、年額を教えて")
    assert card_states(jarvis) == {
        "missed",
        "posted",
        "retracted",
        "ignored",
        "failed",
        "running",
        "filtered",
    }
    return meeting


def card_states(jarvis):
    return {fire["state"] for fire in jarvis.state()["fires"]}


def tour(page, meeting):
    """Stops at each view once it has its content, and at what opens over one."""
    for address, content in {
        "live": "#cards table",
        "talk": "#lines .stopped",
        "talk?q=料金": "#results li",
        "meetings": "#meetings-view:has(#imports .error) #meeting-list li",
        "tasks": "#tasks-view:has(#facts li) #open-tasks li",
        "learning": "#learning-view:has(#rules .card):has(#charts svg) #report table",
        "machines": "#trace td",
        f"meeting?id={meeting}&line=5": "#meeting-view:has(.task):has(.card) [aria-current]",
    }.items():
        page.evaluate("address => location.hash = address", address)
        expect(page.locator(content).first).to_be_visible()
        if address.startswith("meeting?"):
            page.locator(".menu summary").click()
        yield address
    page.locator("#talk-time button").first.click()
    expect(page.locator("#dialog")).to_be_visible()
    yield "dialog"
    page.keyboard.press("Escape")


def test_no_view_has_a_serious_fault_or_anything_cut_off(jarvis, dashboard, axe):
    meeting, faults = fill_every_view(jarvis), {}

    def inspect(size, theme, locale):
        page = dashboard(viewport=size, color_scheme=theme, locale=locale)
        page.evaluate(axe)  # not as a script element, which the page's policy forbids
        page.locator("#files").set_input_files(jarvis.transcript(name=f"{UNBROKEN}.txt"))
        for stop in tour(page, meeting):
            for fault in page.evaluate(SERIOUS_FAULTS) + page.evaluate(CUT_OFF):
                faults.setdefault(fault, []).append(f"{stop} {size['width']} {theme}")
        assert page.locator("#input").bounding_box()["height"] < 40  # two lines
        page.close()

    inspect(NARROW, "light", "ja-JP")
    inspect(WIDE, "dark", "ja-JP")
    call_daemon(
        jarvis.home, "stop", {"id": jarvis.state()["fires"][-2]["id"]}
    )  # the call behind it meets the cap
    eventually(lambda: "blocked" in card_states(jarvis))
    inspect(NARROW, "dark", "en-US")
    inspect(WIDE, "light", "en-US")
    assert faults == {}


def reach(page, target):
    """Presses Tab until `target` has the focus, which must then be in sight."""
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            expect(target).to_be_in_viewport()
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_the_main_paths_need_only_a_keyboard_and_a_narrow_window(jarvis, dashboard):
    start_with_a_meeting(jarvis)
    page = dashboard(viewport=NARROW)

    def use(role, name, key="Enter", within="body"):
        reach(page, page.locator(within).get_by_role(role, name=name).first)
        page.keyboard.press(key)

    use("link", "Meetings")
    use("link", "料金の会議")
    expect(page.locator("#meeting-minutes .card")).to_be_visible()
    page.keyboard.type("/how much?\n")
    expect(page.locator("#meeting-questions .answer")).to_be_in_viewport()
    use("link", "10:50", within="#meeting-minutes")
    cited = page.locator("#meeting-lines [aria-current]")
    expect(cited).to_contain_text(HALF_PRICE)
    expect(cited).to_be_focused()
    expect(cited).to_be_in_viewport()
    expect(page.locator("#tabs")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#meeting-minutes").get_by_role("link", name="10:50")).to_be_in_viewport()

    use("button", "Rename")
    page.keyboard.type("Prices\n")
    expect(page.locator("h2.title")).to_have_text("Prices")
    expect(page.get_by_role("button", name="Rename", exact=True)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Minutes .md")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Minutes .md")).to_be_hidden()

    use("link", "Tasks")
    use("checkbox", "案内のメール", "Space")
    expect(page.locator("#open-tasks li")).to_have_count(1)
    use("link", "Cards")
    use("button", "Bad answer")
    expect(page.locator("#cards .card").first).to_have_attribute("data-state", "retracted")
    use("button", "Undo", within="#cards")
    expect(page.locator("#cards .card").first).to_have_attribute("data-state", "posted")
