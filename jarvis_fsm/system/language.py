"""The language of the terminal."""

import os

from jarvis_fsm.model.text import Language, Text


def terminal_language() -> Language:
    variables = ("JARVIS_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, variables)), "")
    return "ja" if locale.lower().startswith("ja") else "en"


def local(text: Text) -> str:
    return text[terminal_language()]
