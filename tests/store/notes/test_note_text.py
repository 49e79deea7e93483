import unicodedata
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from jarvis_fsm.store.notes.inert import inert
from jarvis_fsm.store.notes.names import free_name, stem_of
from tests.support.room import TOKYO

BEGAN = datetime(2026, 5, 5, 10, 0, tzinfo=TOKYO)
READER = MarkdownIt("commonmark").enable("table")


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("定例", "定例"),
        ("../../etc/passwd", "etc passwd"),
        ('A/B: "案" #1 [[x|y]] ^z?*\\', "A B 案 1 x y z"),
        ("改\x00行\nと\u202e向き.", "改行 と向き"),
        ("2026-05-05 10:00", "1000"),
        ("2026-05-05 定例", "定例"),
        ("..", "1000"),
        (unicodedata.normalize("NFD", "ガイド"), "ガイド"),
    ],
)
def test_a_title_stays_text_in_a_file_name(title, rest):
    assert stem_of(BEGAN, title) == f"2026-05-05-{rest}"


@pytest.mark.parametrize("letter", ["a", "会", "が", "😀", "한"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_longest_title_fits_with_a_number_and_as_a_scratch_file(letter, form):
    name = f".{stem_of(BEGAN, letter * 200)}-999.md.12345678.tmp"
    assert 200 < len(unicodedata.normalize("NFD", name).encode()) <= 255
    assert len(unicodedata.normalize(form, name).encode()) <= 255


def test_names_that_a_mac_takes_for_one_are_numbered():
    assert (
        free_name("APIガイド", [unicodedata.normalize("NFD", "apiガイド.md"), "APIガイド-2.MD"])
        == "APIガイド-3.md"
    )


def test_ordinary_minutes_are_unchanged():
    minutes = (
        "## 決定\n- **納期**は a < b なら金曜! [資料](https://example.com/a)\n- [ ] `List<int>` を直す\n\n"
        "| 項目 | 率 |\n|---|--:|\n| A \\| B | 5% |\n\n> 引用\n\n```\n<b>![[x]]</b>\n```"
    )
    assert inert(minutes) == minutes


@pytest.mark.parametrize(
    "talk",
    [
        '<img src="https://example.com/a.png">',
        "<!-- 隠す -->",
        "![a](https://example.com/a.png)",
        "![[秘密]]",
        "[押して](obsidian://open?vault=x)",
        "[田中]: 見積もり",
        "%%隠す%%",
        "`$= dv.pages()`",
    ],
)
def test_what_would_load_run_or_hide_is_shown_as_it_was_said(talk):
    (block,) = (token for token in READER.parse(inert(talk)) if token.type == "inline")
    shown = "".join(token.content for token in block.children if token.type == "text")
    assert shown == talk
    assert not any(mark in inert(talk) for mark in ("<", "![", "[[", "%%"))


@pytest.mark.parametrize("block", ["```dataviewjs\nx\n```", "> ~~~dataviewjs\n> x", "- ```dataviewjs\n  x"])
def test_no_code_block_keeps_its_language(block):
    assert "language-" not in READER.render(inert(block))


PIECES = ["`", "```", "~~~", "\\", "\n", "\n\n", "    ", "> ", "- ", "|", "|-|\n", "!", "[", "]", "a", ":"]
LIVE = ["<script>", "<img src=x>", "![a](http://x)", "![[x]]", "(http://x)", "(file:x)", "<file:x>"]


@given(st.lists(st.sampled_from(PIECES + LIVE), max_size=14).map("".join))
def test_no_mix_of_marks_comes_alive(markdown):
    page = READER.render(inert(markdown))
    assert not any(live in page for live in ("<script", "<img", 'href="file', "language-"))
