"""Making a model's Markdown safe to open. Anyone in the room can steer it, so nothing in it may load, run or hide."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

_LIVE = r"""
    (?P<tag> \\?<(?=[A-Za-z/!?%]) )
  | (?P<escaped> \\. )
  | (?<=[!\[])\[                        # an image, an embed or a wiki link
  | (?<=\])\((?!https?://) | (?<=\]):   # a link that is not to the web, or a link's definition
  | (?<=%)%                             # a comment in Obsidian
"""
_CODE = r"""
    ^(?P<fence>[ ]*```+)[^`\n]*(?P<block>\n(?s:.*?)^(?P=fence)$)
  | (?P<span> (?<!`)`(?![ ]*\$?=)[^`\n]+`(?!`) )  # Dataview runs one that begins with = or $=
"""
_OUTSIDE_CODE = re.compile(f"{_CODE} | {_LIVE} | `", re.VERBOSE | re.MULTILINE)
_EVERYWHERE = re.compile(f"{_LIVE} | ` | ~(?=~~)", re.VERBOSE)
_PARSER = MarkdownIt("commonmark").enable("table").disable("text_join")


def inert(markdown: str) -> str:
    """HTML, images and embeds become text. Headings, lists, tables, emphasis and links to the web stay.

    Code stays too, but without its language, by which plugins run it. If a parser shows that what looked
    like code is not, none is spared.
    """
    gentle = _OUTSIDE_CODE.sub(_defused, markdown)
    return _EVERYWHERE.sub(_defused, markdown) if any(map(_is_live, _PARSER.parse(gentle))) else gentle


def _defused(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "block":
            return found["fence"] + found["block"]
        case "span" | "escaped":
            return found[0]
        case "tag":
            return "&lt;"
        case _:
            return "\\" + found[0]


def _is_live(token: Token) -> bool:
    match token.type:
        case "html_block" | "html_inline" | "image":
            return True
        case "fence":
            return bool(token.info.strip())
        case "link_open":
            return not str(token.attrs["href"]).startswith(("http://", "https://"))
        case "text":
            return "[[" in token.content or "%%" in token.content
        case _:
            return any(map(_is_live, token.children or ()))
