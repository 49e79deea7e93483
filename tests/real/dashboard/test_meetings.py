"""The list of meetings, and the page of each."""

import pytest
from playwright.sync_api import expect

from tests.support.hands import press
from tests.support.past_meetings import HALF_PRICE, start_with_a_meeting, store_meeting

pytestmark = pytest.mark.real

MARKUP = "<img src=x onerror=alert(1)> `a` **b** ../c"


def visit(page, address):
    page.goto(f"{page.url.partition('#')[0]}#{address}")


@pytest.fixture
def page(jarvis, dashboard):
    """Open at a long meeting that has minutes."""
    meeting = start_with_a_meeting(jarvis)
    page = dashboard()
    visit(page, f"meeting?id={meeting}")
    expect(page.locator("#meeting-lines li")).to_have_count(200)
    return page


def test_the_list_has_the_newest_first_shows_more_and_keeps_its_place(jarvis, dashboard):
    jarvis.start("--dry-run")
    page = dashboard()
    page.get_by_role("link", name="Meetings").click()
    expect(page.locator("#meeting-list")).to_have_attribute(
        "data-empty", "No meetings yet. Talk in the room, or import a file."
    )
    for days in (*range(1, 55, 2), *range(0, 55, 2)):
        store_meeting(jarvis, f"{days}日前", days_earlier=days)
    titles = [f"{days}日前" for days in range(55)]
    expect(page.locator("#meeting-list h3")).to_have_text(titles[:50])
    expect(page.locator("#meeting-list .facts > *").first).to_have_text("2026-05-05 10:00")
    press(page, "More")
    expect(page.locator("#meeting-list h3")).to_have_text(titles)
    expect(page.get_by_role("button", name="More")).to_have_count(0)

    oldest = page.get_by_role("link", name="54日前")
    oldest.click()
    expect(page.locator("h2.title")).to_have_text("54日前")
    page.go_back()
    expect(oldest).to_be_in_viewport()


def test_a_meeting_shows_its_minutes_tasks_speakers_and_whole_transcript(page):
    expect(page.locator("#meeting-minutes")).to_contain_text("学生は半額にする")
    expect(page.locator("#meeting-tasks label")).to_have_text(["案内のメールを書く", "料金ページを直す"])
    expect(page.locator("#talk-time li")).to_have_text(["田中23 min · 225 lines✎", "佐藤8 min · 225 lines✎"])
    lines = page.locator("#meeting-lines li")
    press(page, "Later lines")
    expect(lines).to_have_count(400)
    expect(lines.nth(199)).to_be_in_viewport()
    press(page, "Later lines")
    expect(lines).to_have_count(450)
    assert len(set(lines.all_text_contents())) == 450
    expect(lines.last).to_have_text("11:14佐藤 449件目の見積もりです。")
    expect(page.get_by_role("button", name="Later lines")).to_have_count(0)


def test_a_question_is_answered_under_its_box_and_kept_with_that_meeting_alone(jarvis, page):
    other = store_meeting(jarvis, "別の会議", days_earlier=1)
    page.get_by_label("Ask about this meeting").fill("学生の料金は？")
    page.keyboard.press("Enter")
    answer = page.locator("#meeting-questions .answer")
    expect(answer).to_have_text("半額です (10:50)。")
    expect(answer).to_be_in_viewport()
    expect(page.locator("#new-card")).to_be_empty()
    page.reload()
    expect(page.locator("#meeting-cards h3")).to_have_text(["学生の料金は？"])

    page.get_by_label("Ask about this meeting").fill("書きかけ")
    visit(page, f"meeting?id={other}")
    expect(page.locator("h2.title")).to_have_text("別の会議")
    expect(page.locator("#meeting-view .card")).to_have_count(0)
    expect(page.get_by_label("Ask about this meeting")).to_have_value("")
    press(page, "Write the minutes")
    expect(page.locator("#meeting-minutes")).to_contain_text("学生は半額にする")


def test_a_time_in_the_minutes_opens_its_line_which_can_be_bookmarked_and_left(page):
    before, cited = page.url, page.locator("#meeting-lines [aria-current]")
    page.locator("#meeting-minutes").get_by_role("link", name="10:50").click()
    expect(cited).to_contain_text(HALF_PRICE)
    for neighbour in (299, 301):
        expect(page.get_by_text(f" {neighbour}件目")).to_be_in_viewport()
    page.reload()
    expect(cited).to_be_in_viewport()
    press(page, "Earlier lines")
    expect(page.locator("#meeting-lines li").first).to_contain_text(" 0件目")
    page.go_back()
    expect(page).to_have_url(before)
    expect(cited).to_have_count(0)
    expect(page.locator("#meeting-lines li").first).to_be_in_viewport()


def test_a_meeting_and_a_speaker_are_renamed_and_the_names_stay_text(jarvis, page):
    press(page, "Rename")
    page.keyboard.type("気が変わった")
    page.keyboard.press("Escape")
    press(page, "Rename")
    expect(page.locator("#reply")).to_have_value("料金の会議")
    page.keyboard.insert_text(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("h2.title")).to_have_text(MARKUP)

    press(page, "Rename 田中")
    page.keyboard.insert_text("<b>社長</b>")
    press(page, "Save")
    expect(page.locator("#talk-time li").first).to_contain_text("<b>社長</b>")
    expect(page.locator("#meeting-lines li").first).to_contain_text("<b>社長</b>")
    page.get_by_role("link", name="All meetings").click()
    expect(page.locator("#meeting-list h3")).to_have_text([MARKUP])
    expect(page.locator("main img")).to_have_count(0)


def test_a_refused_name_is_explained_and_can_be_corrected(page):
    press(page, "Rename")
    page.keyboard.insert_text("長" * 201)
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("200")
    expect(page.locator("#reply")).to_have_value("長" * 201)
    page.locator("#reply").fill("短い名前")
    page.keyboard.press("Enter")
    expect(page.locator("h2.title")).to_have_text("短い名前")


def test_the_minutes_and_each_form_of_the_transcript_are_downloaded(jarvis, page):
    def download(label):
        page.locator(".menu summary").click()
        with page.expect_download() as started:
            press(page, label)
        expect(page.get_by_role("button", name=label)).to_be_hidden()
        return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8")

    name, text = download("Minutes .md")
    assert name == "料金の会議 Minutes.md"
    assert text.startswith("# 来月からの料金 2026-05-05")
    assert text.endswith("- 鈴木: 料金ページを直す")
    marks = {
        "md": "# 料金の会議",
        "txt": "田中",
        "srt": "00:50:00,000",
        "vtt": "WEBVTT",
        "jsonl": '"speaker"',
    }
    for suffix, mark in marks.items():
        name, text = download(f"Transcript .{suffix}")
        assert name == f"料金の会議.{suffix}"
        assert mark in text
        assert text.count("件目") == 449


def test_forgetting_asks_first_and_leaves_nothing_on_the_page_or_at_its_address(jarvis, page):
    address = page.url
    page.get_by_role("link", name="Tasks").click()
    expect(page.locator("#open-tasks li")).to_have_count(2)
    page.go_back()
    press(page, "Forget")
    page.keyboard.press("Enter")  # the focus is on Cancel
    expect(page.locator("#dialog")).to_be_hidden()
    assert jarvis.files_holding(HALF_PRICE)

    press(page, "Forget")
    press(page, "Erase for good")
    expect(page.locator("#toast")).to_have_text("The meeting has been erased.")
    expect(page.locator("#meetings-view")).to_be_visible()
    for words in ("料金", "見積もり", "田中", "案内のメール"):
        expect(page.locator("body")).not_to_contain_text(words)
    assert jarvis.files_holding(HALF_PRICE) == []
    for gone in (address.partition("#")[2], "meeting?id=999", "meeting?id=abc"):
        visit(page, gone)
        expect(page.locator("#meeting-head .note")).to_contain_text("meeting")
        expect(page.get_by_label("Ask about this meeting")).to_be_hidden()
