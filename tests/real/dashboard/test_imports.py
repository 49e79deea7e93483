"""Files that are dropped on the page or chosen."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.real

IMPORT_MILLISECONDS = 180_000  # a file is read at the lowest priority, so a busy machine makes it wait
TALK = ("10:00:00", "採用の面接は来月です。"), ("10:05:00", "了解です。")


def drag(page, paths, *steps):
    """As the desktop does it: the browser makes the events, and only drops where the page has allowed that."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in steps:
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 400, "data": data})


def test_files_dropped_on_any_tab_are_imported_or_refused_each_by_name(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    expect(page.locator("#modes button")).to_have_count(3)
    empty, folder = jarvis.transcript(name="<img src=x> `空`.txt"), jarvis.user
    files = [empty, folder, jarvis.transcript(*TALK, name="採用.jsonl")]
    drag(page, files, "dragEnter", "dragOver")
    expect(page.locator("main")).to_have_css("outline-style", "dashed")
    drag(page, files, "drop")
    expect(page.locator("main")).to_have_css("outline-style", "none")

    done, refused = page.locator("#imports [data-state=done]"), page.locator("#imports [data-state=failed]")
    expect(done).to_contain_text("採用.jsonl Imported.", timeout=IMPORT_MILLISECONDS)
    expect(refused.locator("b")).to_have_text([empty.name, folder.name])
    expect(refused.first.locator("p")).to_have_text(f"{empty.name} is empty.")
    expect(refused.last).to_contain_text("Check that it is a file")
    expect(page.locator("#meeting-list li")).to_have_count(1)
    for left in (1, 0):
        refused.first.get_by_role("button", name="Dismiss").click()
        expect(refused).to_have_count(left)
    done.get_by_role("link", name="Open").click()
    expect(page.locator("#meeting-lines p")).to_have_text([text for _, text in TALK])


def test_a_chosen_file_shows_its_progress_can_be_cancelled_and_is_imported_once(jarvis, dashboard):
    jarvis.start("--dry-run")
    page, talk = dashboard(), jarvis.transcript(*TALK)
    page.get_by_role("link", name="Meetings").click()
    rows = page.locator("#imports li")

    def choose(path):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import a file").click()
        chooser.value.set_files(path)

    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def limit_sending(bytes_per_second):
        conditions = {
            "offline": False,
            "latency": 0,
            "downloadThroughput": -1,
            "uploadThroughput": bytes_per_second,
        }
        network.send("Network.emulateNetworkConditions", conditions)

    limit_sending(10_000)
    choose(jarvis.transcript("a" * 1_000_000, name="large.txt"))
    expect(rows).to_contain_text(re.compile(r"large.txt Sending: [1-9]\d?%"))
    assert 0 < float(rows.get_by_role("progressbar").get_attribute("value")) < 1
    with page.expect_event("requestfailed", lambda request: "upload" in request.url):
        rows.get_by_role("button", name="Cancel").click()
    expect(rows).to_have_count(0)
    limit_sending(-1)

    for _ in range(2):
        choose(talk)
        expect(rows).to_contain_text("Imported.", timeout=IMPORT_MILLISECONDS)
        rows.get_by_role("button", name="Dismiss").click()
        expect(rows).to_have_count(0)
        expect(page.locator("#meeting-list li")).to_have_count(1)
