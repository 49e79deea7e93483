from pathlib import Path

import pytest
from loguru import logger

from jarvis_fsm.api.offline import run_offline, settings_in_force
from jarvis_fsm.api.queries import Explain
from jarvis_fsm.core import events
from jarvis_fsm.core.learning.pattern_file import PatternFile
from jarvis_fsm.hearing import Judge
from tests.support.room import tokyo_settings
from tests.support.teaching import lessons, teach, verdict

RELEASED = Path(__file__).parents[2] / "data/homes/1/data/wake_word_learning/ng_patterns.md"
PIZZA, CURRY = "ジャービス、ピザを頼んで", "ジャービス、カレーを頼んで"


@pytest.fixture
def warnings():
    given = []
    sink = logger.add(given.append, level="WARNING", format="{message}")
    yield given
    logger.remove(sink)


def text(home):
    return home.ng_patterns.read_text(encoding="utf-8")


def save(home, new):
    home.ng_patterns.write_text(new, encoding="utf-8")


def without(words, old):
    return "".join(line for line in old.splitlines(keepends=True) if words not in line)


def read(line):
    return PatternFile(f"## 学習済み\n{line}\n", tokyo_settings())


@pytest.mark.parametrize(
    ("line", "key"),
    [
        *(
            (line, "ignore_after:ピザ")
            for line in (
                "- ピザ",
                "-ピザ",
                "　・　ピザ　",
                "* 「ピザ」",
                '1. "ﾋﾟｻﾞ"',
                "－ 『ピザ』 # 家族の話",
                "- 🛡️ ピザ",
                "「ジャービス、ピザ」",
                "- 「ジャービス**ピザ**〜」（出前の話）",
                "- [ ] `ピザ`",
                "- 名前の後が「ピザ」なら呼びかけではありません",
                '- The name followed by "ピザ" is not a call.',
            )
        ),
        ("+ Jarvis, Order Pizza", "ignore_after:order pizza"),
        ("- 〜んじゃない？", "ignore_ending:んじゃない"),
        ("- 「ジャービス、…でしょ」", "ignore_ending:でしょ"),
        ("- 「ダーリス」は名前です。", "add_name:だりす"),
    ],
)
def test_a_pattern_is_read_as_people_type_it(line, key):
    assert ([rule.key for rule in read(line).added], read(line).warnings) == ([key], [])


@pytest.mark.parametrize(
    "line",
    [
        "ピザ",
        "- ピザ、寿司",
        "- 「ピザ」「寿司」",
        "- 〜ください",
        "- メモ: 来週見直す",
        "- ジャービス",
        "- 「」",
    ],
)
def test_a_line_that_only_looks_like_one_is_named_in_a_warning(line):
    assert (read(line).added, [number for number, _ in read(line).warnings]) == ([], [2])


@pytest.mark.parametrize(
    "line",
    [
        "来週見直す。",
        "- 来週見直す。",
        "---",
        "```\n- ピザ\n```",
        "<!--\n- ピザ\n-->",
        "> ピザ",
        "## メモ\n出前",
    ],
)
def test_other_text_is_no_pattern_and_stays(line):
    assert (read(line).added, read(line).warnings) == ([], [])
    assert line in (written := read(line).showing([]))
    assert PatternFile(written, tokyo_settings()).showing([]) == written


def test_an_added_line_applies_and_stays_with_the_notes_until_it_is_deleted(room, home):
    mine = "・「ピザ」（出前）\n\n## メモ\n\n来週見直す。\n"
    home.ng_patterns.write_bytes((text(home) + mine).replace("\n", "\r\n").encode("cp932"))
    room.reload()
    assert verdict(room, PIZZA).kind == "ignore"
    teach(room)
    room.wait(days=8)
    room.send(events.Export())
    assert mine in text(home)
    assert "ピザ" not in (home.config / "dna.md").read_text(encoding="utf-8")
    save(home, without("ピザ", text(home)))
    room.reload()
    assert [verdict(room, line).kind for line in (PIZZA, CURRY)] == ["fire", "ignore"]
    assert "ピザ" not in (home.rules / "learned.yaml").read_text(encoding="utf-8")


def test_a_typed_line_can_be_deleted_in_an_editor_that_has_not_reloaded(room, home):
    before = text(home)
    for saved, kind in ((before + "- ピザ\n", "ignore"), (before, "fire")):
        save(home, saved)
        room.reload()
        assert verdict(room, PIZZA).kind == kind


def test_an_edit_while_it_is_stopped_counts_for_a_command_and_at_the_next_start(room, home):
    save(home, text(home) + "- ピザ\n")
    assert Judge(settings_in_force(home).rules)(PIZZA).kind == "ignore"
    assert run_offline(home, Explain(PIZZA))["verdict"] == "ignore"
    room.restart()
    room.send(events.ForgetRule("ピザ"))
    room.reload()
    assert lessons(room) == [("ignore_after", "ピザ", "removed")]
    assert "\n- ピザ" not in text(home)


def test_a_deleted_rule_is_not_learned_again_and_an_edit_is_not_lost_to_a_new_lesson(room, home):
    save(home, text(home) + "- ピザ\n")
    teach(room)
    save(home, without("カレー", text(home)))
    room.reload()
    teach(room)
    assert sorted(lessons(room)) == [
        ("ignore_after", "カレー", "removed"),
        ("ignore_after", "ピザ", "active"),
    ]


@pytest.mark.parametrize("damage", ["deleted", "emptied", "cut short", "stale", "released"])
def test_no_accident_removes_a_rule(room, home, damage, warnings):
    before = text(home)
    teach(room)
    whole, released = text(home), without("カレー", RELEASED.read_text(encoding="utf-8"))
    home.ng_patterns.unlink()
    if damage != "deleted":
        save(
            home,
            {"emptied": "", "cut short": whole[: whole.index("- 🛡")], "stale": before, "released": released}[
                damage
            ],
        )
    room.reload()
    assert (lessons(room), text(home), warnings) == ([("ignore_after", "カレー", "active")], whole, [])


def test_a_built_in_row_takes_new_words_and_says_where_to_delete_its_own(room, home, warnings):
    save(home, text(home).replace("- mitai: みたい", "- mitai: ピザ"))
    number = text(home).splitlines().index("- mitai: ピザ") + 1
    room.reload()
    assert lessons(room) == [("ignore_after", "ピザ", "active")]
    (warning,) = warnings
    assert f"ng_patterns.md:{number}: " in warning
    assert "rules/ng.yaml:" in warning


def test_a_file_that_cannot_be_read_is_left_alone(room, home, warnings):
    home.ng_patterns.write_bytes(damaged := text(home).encode() + b"\xff\xfe\x81")
    teach(room)
    assert (home.ng_patterns.read_bytes(), len(warnings)) == (damaged, 1)
    assert verdict(room, CURRY).kind == "ignore"
