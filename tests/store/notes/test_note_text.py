import unicodedata
from datetime import datetime

import pytest

from jarvis_fsm.store.notes.names import free_name, stem_of
from tests.support.room import TOKYO

BEGAN = datetime(2026, 5, 5, 10, 0, tzinfo=TOKYO)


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
