"""Writing for a person at a terminal. Rich is slow to import, so it is imported on first use."""

import json
import os
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from jarvis_fsm.model.text import Text
from jarvis_fsm.system.language import local

if TYPE_CHECKING:
    from rich.text import Text as Styled

# Talk and answers are other people's text, and must not be able to drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tr(en: str, ja: str) -> str:
    return local(Text(en, ja))


AsJson = Annotated[bool, typer.Option("--json", help=tr("Print JSON.", "JSON で出力します。"))]


def styled(text: str, style: str = "") -> "Styled":
    from rich.text import Text as Styled

    return Styled(_CONTROL.sub("", text), style=style)


def show(text: str, style: str = "") -> None:
    """Print in one of rich's styles, if the output takes styles."""
    text = _CONTROL.sub("", text).expandtabs()
    if style and (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")) and os.environ.get("TERM") != "dumb":
        from rich.style import Style

        parsed = Style.parse(style)
        text = (parsed.without_color if os.environ.get("NO_COLOR") else parsed).render(text)
    print(text, flush=True)


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def indented(text: str, columns: int) -> str:
    return "\n".join(" " * columns + line for line in text.splitlines())
