"""The word lists in `words.yaml`, and the marks that end a sentence."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

from ruamel.yaml import YAML

_List = Literal["fixed_lines", "numbered_speakers", "not_speakers"]

_SENTENCE_END = re.compile(r"[.?!。．？！][\"'”’」』)）]*$")


def is_among(name: _List, text: str) -> bool:
    return _patterns()[name].fullmatch(" ".join(text.split())) is not None


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text) is not None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    lists = YAML(typ="safe").load((files(__package__) / "words.yaml").read_text(encoding="utf-8"))
    return {name: re.compile("|".join(patterns), re.IGNORECASE) for name, patterns in lists.items()}
