import pytest
from hypothesis import given
from hypothesis import strategies as st

from jarvis_fsm.hearing.numerals import in_figures


@pytest.mark.parametrize(
    ("written", "figures"),
    [
        ("一億二千三百四十五万六千七百八十九", "123456789"),
        ("1兆2,000億円", "1200000000000円"),
        ("3千5百", "3500"),
        ("二〇二六年", "2026年"),
        ("十二点五パーセント", "12.5パーセント"),
        ("三点五百円", "3点500円"),
        ("第三の案", "第3の案"),
        ("Two million three hundred thousand", "2300000"),
        ("予算はtwo hundredです", "予算は200です"),
    ],
)
def test_a_number_is_written_in_digits(written, figures):
    assert in_figures(written) == figures


@pytest.mark.parametrize(
    "text",
    ["一緒", "千葉", "万一", "九州", "統一する", "二三日", "数万円", "A3", "v2.1", "1,20", "3 1000", "007"],
)
def test_anything_else_is_left_alone(text):
    assert in_figures(text) == text


@given(st.text("019〇一二十百千万億兆点., 円"))
def test_no_run_of_numerals_loses_the_words_round_it(numerals):
    figures = in_figures(f"あ{numerals}ん")
    assert (figures[0], figures[-1]) == ("あ", "ん")
