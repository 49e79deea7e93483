"""Answers as HTML."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from jarvis_fsm.api.markdown_dialect import new_parser

_RENDERER = new_parser()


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
    return str(_RENDERER.render(markdown))
