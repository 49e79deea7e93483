"""Numbers in one spelling, so that 1,200, 千二百 and "twelve hundred" can be compared.

The store's index is built with these patterns. They are therefore part of its format and not rules that a
user can edit, and a change to them needs a migration that indexes the store again.
"""

import re
import unicodedata
from decimal import Decimal

from text_to_num import alpha2digit

KANJI = "一-鿿々"
ONE_KANJI = re.compile(f"[{KANJI}]")

_DIGITS = "〇一二三四五六七八九"
_TO_FIGURES = str.maketrans(_DIGITS + "点", "0123456789.")
_SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "兆": 10**12}
UNITS = (*_SMALL_UNITS, *_LARGE_UNITS)
_BEFORE_A_NUMBER = "第約計"
_COUNTERS = (
    "円人名個本枚台件回度年月日時分秒週歳才階割倍点社店軒棟室席箱袋冊部号番位杯匹"
    "頭羽泊食品種色段組票期便坪畳行列枠桁等級章条項問案発缶着足通曲話巻以未弱強"
)

_GROUPED = re.compile(r"(?<![0-9])(?<![0-9][.,])[0-9]{1,3}(?:,[0-9]{3})+(?!,?[0-9])")
_RANGE_MARK = re.compile(r"(?<=[0-9])[〜~ー]+(?=[0-9])")

_NUMERAL = re.compile(
    rf"(?:[0-9{_DIGITS}十百千万億兆]|(?<=[0-9])\.(?=[0-9])|(?<=[0-9]) (?=[万億兆])"
    rf"|(?<=[{_DIGITS}十百千])点(?=[{_DIGITS}]++(?![十百千])))+"
)
_AMOUNT = r"[0-9]{1,12}(?:\.[0-9]{1,6})?"
_MYRIAD = rf"(?=[0-9十百千])(?:(?:{_AMOUNT})?千)?(?:[2-9]?百)?(?:[2-9]?十)?(?:{_AMOUNT}|\.[0-9]{{1,6}})?"
_WELL_FORMED = re.compile(rf"(?:{_MYRIAD}兆)?(?:{_MYRIAD}億)?(?:{_MYRIAD}万)?(?:{_MYRIAD})?")
_PIECE = re.compile(r"([0-9.]*)([十百千万億兆]?)")
_ROUGH = re.compile(f"(?<![{_DIGITS}])[{_DIGITS[1:]}]{{2}}(?![{_DIGITS}])")  # 二三日 is "two or three days"

_ENGLISH = re.compile("[ -ɏ]{3,}")
_SCALED = re.compile(rf"(?<![0-9.])({_AMOUNT}) (100|1(?:000){{1,3}})(?![0-9])")
_ORDINAL_ENDING = re.compile(r"(?<=[0-9])th\b|(?<=[0-9]{2})(?:st|nd|rd)\b", re.ASCII)
_WITH_UNIT = re.compile(r"\b([0-9]+)(?=[A-Za-z]+\b)", re.ASCII)


def plain_digits(text: str) -> str:
    """The text with half-width digits, no commas between thousands, and the ends of 10〜20 kept apart."""
    text = _RANGE_MARK.sub(" ", unicodedata.normalize("NFKC", text))
    return _GROUPED.sub(lambda number: number[0].replace(",", ""), text)


def in_figures(text: str) -> str:
    """The text with every number in plain digits: 「二百十五万円」 becomes 「2150000円」, and "5kg" "5 kg"."""
    text = _NUMERAL.sub(_japanese, plain_digits(text))
    text = _ENGLISH.sub(lambda words: _english(words[0]), text)
    return _WITH_UNIT.sub(r"\1 ", _ORDINAL_ENDING.sub("", text))


def _japanese(found: re.Match[str]) -> str:
    """A numeral's value, or the same characters if they are part of a word, as in 一緒, 千葉 and 万一."""
    written = found[0]
    if written.isascii():
        return written
    figures = written.translate(_TO_FIGURES).replace(" ", "")
    if len(written) == 1 and not _counts(found.string, found.start()):
        return written
    if not _WELL_FORMED.fullmatch(figures) or _ROUGH.search(written.partition("点")[0]):
        return written
    return figures if figures.isascii() else _spelled(_value(figures))


def _counts(text: str, at: int) -> bool:
    """Whether a lone kanji numeral is a number: it is before a counter, as in 千円, or in no longer word."""
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    if ONE_KANJI.match(after):
        return after in _COUNTERS
    return not ONE_KANJI.match(before) or before in _BEFORE_A_NUMBER


def _value(figures: str) -> Decimal:
    total = myriad = Decimal(0)
    for amount, unit in _PIECE.findall(figures):
        if unit in _SMALL_UNITS:
            myriad += Decimal(amount or 1) * _SMALL_UNITS[unit]
        else:
            total += (myriad + Decimal(amount or 0)) * _LARGE_UNITS.get(unit, 1)
            myriad = Decimal(0)
    return total


def _english(text: str) -> str:
    """The library leaves "1.4 million" as the two numbers 1.4 and 1000000, so those are multiplied here."""

    def multiplied(found: re.Match[str]) -> str:
        amount, scale = found.groups()
        return found[0] if f" {scale}" in text else _spelled(Decimal(amount) * int(scale))

    return _SCALED.sub(multiplied, alpha2digit(text, "en", threshold=0))


def _spelled(value: Decimal) -> str:
    return f"{value.normalize():f}"
