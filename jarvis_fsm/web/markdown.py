"""Answers as HTML. Anyone in the room can steer an answer, so raw HTML and images stay text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

_BOLD = re.compile(r"(?<!\*)\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?!\*)")
_PLACEHOLDER = "\ue000"
_RENDERER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)


def _open_link(
    self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    tokens[index].attrs |= {"target": "_blank", "rel": "noreferrer"}  # the dashboard stays where it is
    return self.renderToken(tokens, index, options, env)


def _open_cell(
    self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    if style := tokens[index].attrs.pop("style", None):  # the page's policy allows no inline style
        tokens[index].attrs["class"] = str(style).removeprefix("text-align:")
    return self.renderToken(tokens, index, options, env)


_RENDERER.add_render_rule("link_open", _open_link)
_RENDERER.add_render_rule("th_open", _open_cell)
_RENDERER.add_render_rule("td_open", _open_cell)


@lru_cache(maxsize=1024)
def render(markdown: str) -> str:
    # CommonMark does not close **「これ」**は, as it expects a space after punctuation. A letter inside each end does.
    padded = _BOLD.sub(rf"**{_PLACEHOLDER}\1{_PLACEHOLDER}**", markdown)
    return str(_RENDERER.render(padded)).replace(_PLACEHOLDER, "")


def plain_text(markdown: str) -> str:
    """The words of some Markdown, for reading aloud: no marks, addresses or code blocks."""
    blocks = (
        token.children or ()
        for token in _RENDERER.parse(_BOLD.sub(r"\1", markdown))
        if token.type == "inline"
    )
    return "\n".join(
        "".join("\n" if piece.type == "softbreak" else piece.content for piece in block) for block in blocks
    )
