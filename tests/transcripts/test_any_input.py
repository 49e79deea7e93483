"""Whatever the bytes, every format gives lines or a clear error. A new format is included by being in `formats/`."""

import io
import json
import os
import signal
import zipfile
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache

import docx
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jarvis_fsm.model.talk import LONGEST_LINE, Origin
from jarvis_fsm.model.text import JarvisError, without_controls
from jarvis_fsm.transcripts.files import is_audio, read_entries
from jarvis_fsm.transcripts.follower import Follower
from jarvis_fsm.transcripts.formats import formats
from jarvis_fsm.transcripts.lines import LineReader
from tests.support.room import TOKYO
from tests.transcripts import test_formats, test_tools

HANG_SECONDS = 20  # of CPU time, for an input that takes milliseconds
RECORD = {
    "ts": "2026-05-05T10:00:00+09:00",
    "end": 1777942803,
    "speaker": "田中",
    "text": "はい",
    "opinions": [{"start": 0, "spelling": "は", "score": -1}],
}
TEXTS = [
    *test_formats.FILES.values(),
    *(text for text, _ in test_tools.FILES.values() if len(text) < LONGEST_LINE),
    f"{json.dumps(RECORD)}\n" * 2,
    "[2026-05-05 10:00:05] 田中: はい。\n[2026-05-05 10:00:09] 鈴木: いいえ。\n",
]
PIECES = st.text(max_size=5) | st.sampled_from(
    [
        *'\n\r\t\0\x1b\x85\ufeff"\\,;:.-[]{}<>()*#& 09²٣あ',
        *("\n\n", " --> ", "99:99:99", "<v a>", "&#27;", "\\ud800", "\\u001b", "null", "[]", "{}"),
        *("1e999", "NaN", "-1", "9" * 30, "9" * 400, "9" * 5000, "0001", "9999"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PIECES | st.just(10**400),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [*RECORD, "start", "offsets", "from", "to", "timestamp", "timestamps", "segments"]
            ),
            inner,
        )
    ),
    max_leaves=6,
)
RECORDS = st.lists(
    VALUES.map(lambda one: {"text": "はい"} | one if isinstance(one, dict) else one), max_size=3
)


@st.composite
def mutated(draw, originals, pieces):
    value = draw(originals)
    for _ in range(draw(st.integers(0, 5))):
        at = draw(st.integers(0, len(value)))
        value = value[:at] + draw(pieces) + value[at + draw(st.sampled_from([0, 1, 2, 8, 40])) :]
    return value


@cache
def word_parts():
    document, file = docx.Document(), io.BytesIO()
    for paragraph in ("田中  0:03", "はい", "0:0:1.0 --> 0:0:2.0\n鈴木\nいいえ"):
        document.add_paragraph(paragraph)
    document.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()} | {
            name: b"<styles/>" for name in archive.namelist() if "styles" in name
        }


@st.composite
def word_files(draw):
    damaged = draw(st.sampled_from(["word/document.xml", "[Content_Types].xml", "_rels/.rels"]))
    parts = word_parts() | {damaged: draw(mutated(st.just(word_parts()[damaged]), PIECES.map(str.encode)))}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def files_for(one):
    """Mostly what the format calls its own, damaged as text or as bytes."""
    own = [text for text in TEXTS if one.fit("", text.encode())] or TEXTS
    texts = (
        mutated(st.sampled_from(own), PIECES)
        | st.lists(PIECES).map("".join)
        | RECORDS.map(json.dumps)
        | RECORDS.map(lambda records: "\n".join(map(json.dumps, records)))
    )
    codecs = st.sampled_from(["utf-8", "utf-8", "utf-16", "utf-16-be", "cp932"])
    saved = st.builds(str.encode, texts, codecs, st.just("replace"))
    saved = word_files() if ".docx" in one.suffixes else saved
    return saved | mutated(saved, st.binary(max_size=4)) | st.binary()


@contextmanager
def no_hang():
    def fail(*_):
        pytest.fail("a reader hangs")

    before = signal.signal(signal.SIGVTALRM, fail)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def whole(path, data, cut):
    path.write_bytes(data)
    return [] if is_audio(path) else read_entries(path, TOKYO)


def followed(path, data, cut):
    with closing(Follower(path, TOKYO, None)) as follower:
        for version in (data[:cut], data, data[cut:]):
            path.write_bytes(version)
            os.utime(path, (1e9, 1e9 + len(version)))
            with suppress(JarvisError):
                yield from (entry for entry, _ in follower.poll())


def piped(path, data, cut):
    reader = LineReader("stdin", TOKYO)
    return [*reader.feed(data[:cut]), *reader.held_back(), *reader.feed(data[cut:]), *reader.finish()]


@pytest.mark.parametrize("one", formats(), ids=lambda one: type(one).__name__)
@settings(max_examples=max(1, settings.default.max_examples // len(formats())))
@given(data=st.data())
def test_any_bytes_give_lines_or_a_clear_error(tmp_path_factory, one, data):
    content = data.draw(files_for(one))
    cut = data.draw(st.integers(0, len(content)))
    path = tmp_path_factory.getbasetemp() / f"any{data.draw(st.sampled_from(one.suffixes or ['.csv']))}"
    with no_hang():
        for read in (whole, followed, piped):
            with suppress(JarvisError):
                for entry in read(path, content, cut):
                    said = entry.utterance(datetime.now(UTC), "any", Origin.RECORDING)
                    assert 0 < len(said.text) <= LONGEST_LINE
                    assert said.labelled == without_controls(said.labelled)
                    assert msgspec.json.encode(said)  # as the store will


CUE = "WEBVTT\n\n00:01.000 --> 00:02.000\n"


@pytest.mark.parametrize(
    "text",
    [
        CUE + "&#" + "9" * 5000 + ";\n",
        json.dumps([{"text": "はい", "offsets": {"from": 10**400, "to": 1}}]),
        pytest.param(CUE + "b\n" * 200_000, marks=pytest.mark.real),
        pytest.param('start,end,text\n1,2,"a\n' + f"{'b' * 100}\n" * 50_000, marks=pytest.mark.real),
    ],
    ids=["endless entity", "endless offset", "endless cue", "endless cell"],
)
def test_what_has_no_end_gives_no_talk_and_no_hang(tmp_path, text):
    with no_hang(), suppress(JarvisError):
        assert whole(tmp_path / "t.txt", text.encode(), 0) == []


def test_a_word_document_whose_parts_lead_nowhere_is_called_damaged(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "t.docx", "w") as archive:
        for name, data in word_parts().items():
            archive.writestr(name, data.replace(b"Target=", b"Other="))
    with pytest.raises(JarvisError, match="is damaged"):
        read_entries(path, TOKYO)
