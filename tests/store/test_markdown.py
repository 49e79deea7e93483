"""Talk stays text in every Markdown file, as a real parser reads it."""

from dataclasses import replace
from html import escape

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause, Problem, Source
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState
from jarvis_fsm.model.markdown import as_text, inert
from jarvis_fsm.model.meeting import TranscriptFormat
from jarvis_fsm.model.week import monday_of
from jarvis_fsm.settings.learned_file import log_in_persona
from jarvis_fsm.store.day_cards import meeting_markdown
from jarvis_fsm.store.learning_files import ng_patterns
from jarvis_fsm.store.notes.text import note_text
from jarvis_fsm.store.reports import report_markdown
from jarvis_fsm.store.transcript_text import transcript_text
from tests.support.meeting import meet
from tests.support.room import changed

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TALK = "<img src=x.png> と 2*3*4 と ![a](http://x/a.png) と `b` ~~c~~ &amp; _d_ \\"


def times_shown(markdown):
    page = READER.render(markdown)
    assert "<img" not in page
    return page.count(escape(TALK))


def cards(room, fires=None):
    return meeting_markdown(room.now.date(), fires or room.fires, room.settings)


def test_a_request_and_a_problem_stay_text_on_a_card(room):
    room.answer()
    failed = replace(room.fire, request=TALK, problem=Problem(Cause.CRASHED, TALK))
    assert times_shown(cards(room, [failed])) == 2


@pytest.mark.parametrize("retracted", [False, True])
def test_an_answer_loads_nothing(room, retracted):
    room.answer(answer=f"**太字** {TALK}\n\n```\n<img src=y.png>\n```")
    if retracted:
        room.send(events.Retract())
    page = READER.render(cards(room))
    assert ("<img" in page, "2*3*4" in page, "<strong>太字</strong>" in page) == (False, True, True)


def test_a_source_cannot_leave_its_link(room):
    room.answer()
    room.send(events.LookUp(1))
    room.finish(sources=(Source("題", "https://example.com/?a=1><img src=x.png>"),))
    page = READER.render(cards(room))
    assert ("<img" in page, '<a href="https://example.com/?a=1%3E%3Cimg' in page) == (False, True)


def test_a_title_a_speaker_and_a_line_stay_text_in_a_transcript(room):
    room.hear(TALK, speaker=TALK)
    lines = room.store.latest_lines(1)
    assert times_shown(transcript_text(TranscriptFormat.MARKDOWN, TALK, room.now, lines, room.settings)) == 3


def test_a_title_and_a_problem_stay_text_in_a_note(room):
    meet(room, 5)
    room.send(events.WriteMinutes())
    room.finish(TALK)
    minutes = replace(room.fire, problem=Problem(Cause.OUTPUT_CAP, TALK))
    note = note_text(room.orchestrator.history.meetings.get(1), TALK, [], minutes, room.settings)
    assert times_shown(note.split("\n---\n", 1)[1]) == 2


def test_a_lesson_stays_text_wherever_it_is_written(room, tmp_path, monkeypatch):
    lesson = Lesson(1, LessonKind.IGNORE_AFTER, TALK, LessonState.ACTIVE, room.now, count=5)
    monkeypatch.setattr(room.store, "lessons", lambda: [lesson])
    (persona := tmp_path / "persona.md").touch()
    log_in_persona(lesson, changed(room.settings, "config.persona", str(persona)))
    report = report_markdown(room.store, room.settings, monday_of(room.now.date()), "ja")
    files = (ng_patterns(room.store, room.settings), report, persona.read_text(encoding="utf-8"))
    assert list(map(times_shown, files)) == [1, 1, 1]


@given(
    st.text("\\`*_[]()<>#|~&!$%=-+.:;1a 語", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)
)
@example("1. a")
@example("---")
def test_any_words_are_shown_as_they_were_said(words):
    assert READER.render(as_text(words)) == f"<p>{escape(words)}</p>\n"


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


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("~~~\n途中で切れた", "```\n~~~\n<img src=x>\n```"),
        ("```\n ```\n```", "```\n<img src=x>\n```"),
        ("```\n ```\n[a]: http://x/a.png\n\n ```\n```", "```\n ```\n![a]\n\n ```\n```"),
    ],
)
def test_one_answer_cannot_bring_the_next_to_life(first, second):
    assert "<img" not in READER.render(f"{inert(first)}\n\n## 次\n\n{inert(second)}")
