import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.learning.wording import shared_rules
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState
from jarvis_fsm.settings.learned_file import log_in_persona
from tests.support.room import START, changed, tokyo_settings
from tests.support.teaching import lessons, teach, verdict

RELEASED = "- 🛡 2026-05-01 名前の後が「カレー」なら呼びかけではありません。 (5)\n"
ENGLISH = "- 🛡 2026-05-02 The name followed by “カレー” is not a call. (7)\n"
CURRY = "ジャービス、カレーを頼んで"


@pytest.fixture
def persona(home):
    return home.config / "dna.md"


@pytest.mark.parametrize(("language", "encoding"), [("ja", "cp932"), ("en", "utf-8")])
def test_every_kind_is_read_back_as_it_was_written(tmp_path, language, encoding):
    (path := tmp_path / "dna.md").write_text(
        "わたしは社長です。🛡 は学習の印。\n", encoding, "xmlcharrefreplace"
    )
    settings = changed(changed(tokyo_settings(), "config.persona", str(path)), "config.language", language)
    written = [Lesson(1, kind, "c#é", LessonState.ACTIVE, START, 5) for kind in LessonKind]
    for lesson in written * 2:
        log_in_persona(lesson, settings)
    read = shared_rules(path.read_text(encoding))
    assert [(rule.key, rule.count) for rule in read] == [(lesson.key, 5) for lesson in written]


def test_another_homes_lesson_is_taken_up_once_and_never_appended(room, home, persona):
    persona.write_text(RELEASED + ENGLISH, encoding="utf-8")
    room.reload()
    assert verdict(room, CURRY).kind == "ignore"
    room.wait(days=2)
    room.reload()
    room.restart()
    assert [(lesson.state, lesson.count) for lesson in room.store.lessons()] == [("active", 5)]
    assert persona.read_text(encoding="utf-8") == RELEASED + ENGLISH
    assert (home.rules / "learned.yaml").read_text(encoding="utf-8").count("カレー") == 1


def test_it_is_only_proposed_where_it_would_block_this_homes_call(room, persona):
    room.answer(CURRY)
    persona.write_text(ENGLISH, encoding="utf-8")
    room.reload()
    assert [(lesson.state, lesson.conflict) for lesson in room.store.lessons()] == [("proposed", CURRY)]
    room.send(events.AcceptRule("カレー"))
    assert (verdict(room, CURRY).kind, persona.read_text(encoding="utf-8")) == ("ignore", ENGLISH)


@pytest.mark.parametrize(
    ("event", "state"), [(events.ForgetRule("カレー"), "removed"), (events.Undo(5), "gathering")]
)
def test_a_rule_that_this_home_removed_or_withdrew_is_not_taken_up_again(room, persona, event, state):
    teach(room)
    room.send(event)
    room.reload()
    room.restart()
    assert "カレー" in room.settings.persona
    assert lessons(room) == [("ignore_after", "カレー", state)]


def test_no_line_can_make_a_home_deaf(room, persona):
    persona.write_text(
        "- 🛡 「て」で終わる感想は呼びかけではありません。 (5)\n- 🛡 「ジャービス」は名前ではありません。 (5)\n"
        "「ピザ」は名前です。\n",
        encoding="utf-8",
    )
    room.reload()
    assert [verdict(room, line).kind for line in (CURRY, "ピザ、まとめて")] == ["fire", "ignore"]
