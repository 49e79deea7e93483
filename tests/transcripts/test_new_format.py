"""A new transcript format is one new file."""

import gzip
import os

import pytest

from tests.support.extension import add_file
from tests.support.install import eventually

# A play's script: a header, then blocks of a speaker's name and any number of lines.
SCRIPT = """
from jarvis_fsm.transcripts.entry import Entry, checked
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser


class Script(LineFormat):
    suffixes = (".play",)

    def fit(self, name, head):
        return Fit.BY_CONTENT if head.startswith(b"ACT I") else Fit.NO

    def parser(self, head, zone):
        return Speeches()


class Speeches(LineParser):
    speaker, text = None, ""

    @property
    def pending(self):
        return self.speaker is not None

    def ends_block(self, line):
        return line.startswith("@")

    def take(self, line):
        if line.startswith("@"):
            self.speaker = line[1:]
        elif self.speaker:
            self.text += line

    def close_block(self, next_line):
        entry = checked(Entry(self.text, speaker=self.speaker))
        self.speaker, self.text = None, ""
        return [entry] if entry else []


FORMAT = Script()
"""
# Compressed, so it is not text and can be read only whole.
PACKED = """
import gzip

from jarvis_fsm.transcripts.entry import Entry, checked
from jarvis_fsm.transcripts.format import Fit, WholeFormat


class Packed(WholeFormat):
    suffixes = (".gz",)

    def fit(self, name, head):
        return Fit.BY_CONTENT if head.startswith(bytes([0x1F, 0x8B])) else Fit.NO

    def records(self, name, data):
        return [row.split("=") for row in gzip.decompress(data).decode().split(";")]

    def entry(self, record, zone):
        return checked(Entry(record[1], speaker=record[0]))


FORMAT = Packed()
"""
SAID = [("田中", "会議を始めます"), ("佐藤", "ジャービス、予定を教えて"), ("田中", "以上です")]


def script(said):
    return "".join(["ACT I\n", *(f"@{who}\n{text[:2]}\n{text[2:]}\n" for who, text in said)]).encode()


def packed(said):
    return gzip.compress(";".join(map("=".join, said)).encode())


@pytest.fixture(params=[(SCRIPT, "talk.play", script), (PACKED, "talk.gz", packed)], ids=["blocks", "whole"])
def save(request, jarvis):
    """Adds a format to Jarvis. Returns a function that saves talk in that format, as a file that nobody is still writing."""
    source, name, encode = request.param
    add_file(jarvis, "transcripts/formats/toy.py", source)
    (folder := jarvis.folder / "talks").mkdir()

    def save(said):
        (draft := jarvis.folder / "draft").write_bytes(encode(said))
        os.utime(draft, (draft.stat().st_mtime - 10,) * 2)
        return draft.replace(folder / name)

    return save


def heard(jarvis):
    days = sorted(jarvis.home.data.glob("transcripts/*.jsonl"))
    return [(line["speaker"], line["text"]) for day in days for line in jarvis.exported(day)]


@pytest.mark.slow
def test_a_new_format_is_found_in_a_folder_and_its_call_is_answered(jarvis, save):
    jarvis("run", "--dry-run", "--port", 0, "--exit-at-end", "--input", save(SAID).parent)
    assert heard(jarvis) == SAID
    assert [fire["state"] for fire in jarvis.state()["fires"]] == ["posted"]


@pytest.mark.slow
def test_a_new_format_is_followed_as_it_grows_and_nothing_is_heard_twice(jarvis, save):
    jarvis.start("--dry-run", source=save(SAID[:2]))
    eventually(lambda: len(heard(jarvis)) >= 2)
    save(SAID)
    eventually(lambda: len(heard(jarvis)) >= 3)
    assert heard(jarvis) == SAID
