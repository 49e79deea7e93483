"""Changing the user's files, with their comments and layout left as they are."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.build import build
from jarvis_fsm.settings.defaults import CONFIG, VOCABULARY, YAML_FILES
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.text_file import LARGEST_FILE_BYTES, read_text
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.shipped import default_text

_LIST_UNDER_A_KEY = re.compile(r"^( *)\w+:[ ]*(?:#.*)?\n(?:[ ]*(?:#.*)?\n)*\1( *)(- +)", re.MULTILINE)


def set_config(home: Home, key: str, value: str) -> None:
    """`key` is dotted. Raises `FileError`, and writes nothing, if the file is bad before or after."""
    with _editing(home, CONFIG) as section:
        *parents, last = key.split(".")
        for name in parents:
            section = section.setdefault(name, {})
        section[last] = value


def add_term(home: Home, write: str, heard: Sequence[str]) -> None:
    """Add a word to the vocabulary, or spellings to one that is there. Raises as `set_config` does."""
    with _editing(home, VOCABULARY) as document:
        if not document.get("words"):
            document["words"] = []
        term = next((term for term in document["words"] if term["write"] == write), None)
        if term is None:
            document["words"].append(term := {"write": write})
        if heard and "heard" not in term:
            term["heard"] = CommentedSeq()
            term["heard"].fa.set_flow_style()
        for spelling in heard:
            term["heard"].append(spelling)


@contextmanager
def _editing(home: Home, file: str) -> Iterator[Any]:
    path, edited = home.root / file, io.StringIO()
    build(YAML_FILES[file], str(path), text := read_text(path), default_text(file))
    yaml = _writer_like(text)
    if (document := yaml.load(text)) is None:  # nothing but comments, which the parser drops
        document = {}
        edited.write(text.rstrip() + "\n" if text.strip() else "")
    yield document
    yaml.dump(document, edited)
    if len(edited.getvalue().encode()) > LARGEST_FILE_BYTES:
        raise FileError(str(path), 1, Text("the file is full", "ファイルの大きさが上限に達しています"))
    build(YAML_FILES[file], str(path), edited.getvalue(), default_text(file))
    write_atomically(path, edited.getvalue())


def _writer_like(text: str) -> YAML:
    """One that indents lists as `text` does."""
    yaml, first = YAML(), _LIST_UNDER_A_KEY.search(text)
    yaml.preserve_quotes, yaml.width = True, 1000
    offset, dash = (len(first[2]), len(first[3])) if first else (2, 2)
    yaml.indent(sequence=offset + dash, offset=offset)
    yaml.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    return yaml
