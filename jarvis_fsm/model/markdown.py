"""Putting other people's text into Markdown: `as_text` for anyone's words, and `inert` for an agent's own Markdown.

Anyone in the room can speak, and so steer an agent. Nothing of either kind may load, run or hide.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>\#|~&$]
  | (?<=%)% | (?<==)=                   # a comment or a highlight in Obsidian
  | ^[-+]                               # a list or a rule
""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_LIVE = r"""
    (?P<tag> \\?<(?=[A-Za-z/!?%]) )
  | (?P<escaped> \\. )
  | (?<=[!\[])\[                        # an image, an embed or a wiki link
  | (?<=\])\((?!https?://) | (?<=\]):   # a link that is not to the web, or a link's definition
  | (?<=%)%                             # a comment in Obsidian
  | (?<=\d)\*(?=\d)                     # 2*3*4
"""
_CODE = r"""
    ^(?P<fence>[ ]*```+)[^`\n]*(?P<block>\n(?s:.*?)^(?P=fence)$)
  | (?P<span> (?<!`)`(?![ ]*\$?=)[^`\n]+`(?!`) )  # Dataview runs one that begins with = or $=
"""
_OUTSIDE_CODE = re.compile(f"{_CODE} | {_LIVE} | `", re.VERBOSE | re.MULTILINE)
_EVERYWHERE = re.compile(f"{_LIVE} | ` | ~(?=~~)", re.VERBOSE)


def as_text(words: str) -> str:
    """One line in which no character is taken for markup."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", " ".join(words.split())))


def unescaped(markdown: str) -> str:
    """The reverse of `as_text`."""
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", markdown)


@lru_cache(maxsize=1024)  # a day's cards are written again whenever one changes
def inert(markdown: str) -> str:
    """HTML, images and embeds become text. Headings, lists, tables, emphasis and links to the web stay.

    Code stays too, but without its language, by which plugins run it. If a parser shows that what looked
    like code is not, none is spared.
    """
    gentle = _OUTSIDE_CODE.sub(_defused, markdown)
    return gentle if _is_harmless(gentle) else _EVERYWHERE.sub(_defused, markdown)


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


def _is_harmless(markdown: str) -> bool:
    """Also to the text that follows it in a file, which an open code block or a link's definition would change."""
    found: dict[str, Any] = {}
    tokens = _parser().parse(f"{markdown}\n\nwhat follows", found)
    return (
        tokens[-1].type == "paragraph_close"
        and not found.get("references")
        and not any(map(_is_live, tokens))
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow, and not needed for the state

    return MarkdownIt("commonmark").enable("table").disable("text_join")


def _is_live(token: "Token") -> bool:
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
