"""Turning bytes into text. chardet is asked once for a file, and what does not fit its answer is refused."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

UTF_8 = "utf-8"
_SHIFT_JIS = "cp932"
_CANDIDATES = (UTF_8, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", _SHIFT_JIS)
_KANA, _WORD = re.compile("[ぁ-ヺー]{2}"), re.compile("[ぁ-ヺー一-鿿]{2}")
_RARE = b"\xa0"  # half-width kana and the rarer kanji lie above this, as UTF-8 and EUC-JP do when misread

UNKNOWN_ENCODING = Text(
    "its encoding is not UTF-8, UTF-16 or Shift_JIS, or some bytes are damaged. Save it as UTF-8",
    "文字コードが UTF-8、UTF-16、Shift_JIS のどれでもないか、一部が壊れています。UTF-8 で保存し直してください",
)


def detect_encoding(data: bytes) -> str:
    """The codec in which to read any part of `data`, which may stop in the middle of a character.

    Bytes that are no known text are called UTF-8, whose strict decoder then refuses them.
    """
    import chardet  # slow to import

    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=_CANDIDATES,
        no_match_encoding=_SHIFT_JIS,  # chardet finds no match for a short text that is all kana
        compat_names=False,
    )
    match found["encoding"]:
        case "utf-16":  # a reader that begins in the middle of the file needs the byte order too
            return "utf-16-be" if codecs.utf_16_ex_decode(data[:2])[2] > 0 else "utf-16-le"
        case "utf-16-le" | "utf-16-be" as encoding:
            return encoding
        case "cp932" if _is_japanese(data.decode(_SHIFT_JIS, "replace")):
            return _SHIFT_JIS
        case _:
            return UTF_8


def _is_japanese(text: str) -> bool:
    """Much else is valid as Shift_JIS: “don’t” from Windows reads as “don稚”."""
    if "\ufffd" in text[:-1] or not _WORD.search(text):
        return False
    return bool(_KANA.search(text)) or all(one.encode(_SHIFT_JIS, "replace") < _RARE for one in set(text))


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Shift_JIS, without a BOM and with Unix line ends. Raises UnicodeDecodeError."""
    text = data.decode(encoding or detect_encoding(data))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def head_in_utf8(head: bytes, encoding: str | None = None) -> bytes:
    """A file's first bytes, for telling its format."""
    encoding = encoding or detect_encoding(head)
    return head if encoding == UTF_8 else head.decode(encoding, "replace").encode()


@contextmanager
def refusing_bad_bytes(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise JarvisError(
            Text(f"Cannot read {name}: ", f"{name} を読めません: ") + UNKNOWN_ENCODING + Text(".", "。"),
            ErrorCode.BAD_TRANSCRIPT,
        ) from None
