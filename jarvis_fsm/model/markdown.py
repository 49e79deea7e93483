"""Putting people's words into Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!]")


def as_text(words: str) -> str:
    """One line in which no character is taken for markup. It must not stand at the start of a line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
