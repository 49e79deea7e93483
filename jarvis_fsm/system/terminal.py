"""Writing for a person at a terminal. Talk and answers are other people's text, so none of it may drive the terminal.

Rich is slow to import, so it is imported on first use.
"""

import json
import os
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from jarvis_fsm.model.text import Text, without_controls
from jarvis_fsm.system.language import local

if TYPE_CHECKING:
    from rich.text import Text as Styled

_UNESCAPED_CONTROL = re.compile(r"[\x7f-\x9f]")  # JSON escapes only those below the space


def tr(en: str, ja: str) -> str:
    return local(Text(en, ja))


AsJson = Annotated[bool, typer.Option("--json", help=tr("Print JSON.", "JSON で出力します。"))]


def styled(text: str, style: str = "") -> "Styled":
    from rich.text import Text as Styled

    return Styled(without_controls(text), style=style)


def show(text: str, style: str = "") -> None:
    """Print in one of rich's styles, if the output takes styles."""
    text = without_controls(text).expandtabs()
    if style and (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")) and os.environ.get("TERM") != "dumb":
        from rich.style import Style

        parsed = Style.parse(style)
        text = (parsed.without_color if os.environ.get("NO_COLOR") else parsed).render(text)
    print(text, flush=True)


def show_json(value: object) -> None:
    print(_UNESCAPED_CONTROL.sub(lambda one: f"\\u{ord(one[0]):04x}", json.dumps(value, ensure_ascii=False)))


def indented(text: str, columns: int) -> str:
    return "\n".join(" " * columns + line for line in text.splitlines())
