"""A file is read as it was written, or refused with its encoding as the cause."""

import pytest

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.settings.text_file import read_text
from jarvis_fsm.transcripts.files import parse_whole
from jarvis_fsm.transcripts.lines import LineReader
from tests.support.room import TOKYO


def whole(path):
    return [entry.text for entry in parse_whole(path.name, path.read_bytes(), TOKYO)]


def piped(path):
    reader = LineReader("stdin", TOKYO)
    return [entry.text for entry in (*reader.feed(path.read_bytes()), *reader.finish())]


def setting(path):
    return read_text(path).splitlines()


READERS = pytest.mark.parametrize("read", [whole, piped, setting])


@READERS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"])
def test_short_and_long_texts_are_read(tmp_path, read, encoding):
    for lines in (
        ["ジャービス、まとめて", "ありがとう"],
        ["Hi.", "OK."],
        ["names: [田中]"],
        ["Fine."] * 20 + ["会議は以上です"],
    ):
        (path := tmp_path / "t.txt").write_text("\n".join(lines) + "\n", encoding=encoding)
        assert read(path) == lines


@READERS
@pytest.mark.parametrize(
    "data",
    [
        "Hello\nI don’t know\n".encode("cp1252"),
        "会議を始めます\n予算は三百万円です\n".encode("euc-jp"),
        "会議\n".encode() + b"\x80" + "会議\n".encode(),
        b"Fine.\n" * 20_000 + "会議を始めます\n".encode() + b"\xff\n",
    ],
    ids=["cp1252", "EUC-JP", "bad byte", "late bad byte"],
)
def test_any_other_bytes_are_refused_for_their_encoding(tmp_path, read, data):
    (path := tmp_path / "t.txt").write_bytes(data)
    with pytest.raises(JarvisError, match=r"its encoding is not .* Save it as UTF-8"):
        read(path)


def test_a_json_document_is_refused_for_its_encoding_and_not_as_bad_json():
    with pytest.raises(JarvisError, match="its encoding is not"):
        parse_whole("t.json", '[{"text": "I don’t know"}]'.encode("cp1252"), TOKYO)
