"""Words for people, in both of the product's languages."""

import re
from dataclasses import dataclass
from typing import Literal

from jarvis_fsm.model.errors import ErrorCode

Language = Literal["ja", "en"]

_CONTROL = re.compile(r"\x1b\[[\d;]*[mK]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class Text:
    en: str
    ja: str

    def __getitem__(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en

    def __add__(self, other: "Text | str") -> "Text":
        if isinstance(other, str):
            return Text(self.en + other, self.ja + other)
        return Text(self.en + other.en, self.ja + other.ja)

    def __radd__(self, other: str) -> "Text":
        return Text(other + self.en, other + self.ja)


class JarvisError(Exception):
    """Something the user can mend. It is shown as one line, never as a traceback.

    `text` is for people, in both languages. `code` is for programs, and stays the same from release to release.
    """

    def __init__(self, text: Text, code: str = ErrorCode.FAILED) -> None:
        super().__init__(text.en)
        self.text, self.code = text, code


def counted(number: int, noun: str) -> str:
    """In English, as in "1 call" and "2 calls"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON and argv can carry but UTF-8 cannot store."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def without_controls(text: str) -> str:
    """Remove what could drive a terminal: colour codes, as whisper.cpp prints them, and every control but tab and line feed."""
    return _CONTROL.sub("", text)


def is_english(words: str) -> bool:
    """As opposed to Japanese. Curly quotes and accents change nothing."""
    return all(character < "\u3000" for character in words)
