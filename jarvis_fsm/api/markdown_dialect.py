"""Markdown as answers are read: CommonMark, mended for Japanese, sums and paths.

Anyone in the room can steer an answer, so raw HTML and images stay text.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

_NEVER_A_MARK = re.compile(
    r"""
    (?<=\d) (?:\*+|~+) (?=\d)         # 2**10
  | (?<=/) \*+ (?=/|\.\w)             # src/**/*.py
  | (?<=[a-z]) __ (?=\.[a-z])         # __init__.py
""",
    re.VERBOSE,
)
# Hiragana is grammar and not an operand, which tells 単価*数量 from これは*重要*です. Japanese is often bold in mid-word.
_OPERATOR = re.compile(
    r"""
    (?: (?<=[^\W_ぁ-ん]) | (?<=[)\]）%％]) | (?<=\dつ) ) \* (?=[^\W_ぁ-ん] | [(（$¥￥] | [-.]\d)
  | (?<=[A-Za-z0-9)\]]) \*\* (?=[A-Za-z0-9(] | -\d)
""",
    re.VERBOSE,
)
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_PATH = re.compile(r"(?<!\\)\\[^\W_]")  # a backslash that escapes nothing
_LONGEST_PATH = 260


def new_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.inline.ruler.before("escape", "literal", _literal)
    parser.inline.ruler.at("emphasis", _emphasis)
    return parser


def plain_text(markdown: str, *, with_code: bool = False) -> str:
    """The words of some Markdown, with no marks or addresses. Code blocks are left out too, unless `with_code`."""
    kinds = ("inline", "fence", "code_block") if with_code else ("inline",)
    return "\n".join(_words(token) for token in _parser().parse(markdown) if token.type in kinds)


_parser = cache(new_parser)


def _words(block: Token) -> str:
    if block.children is None:
        return block.content.rstrip("\n")
    return "".join("\n" if piece.type.endswith("break") else piece.content for piece in block.children)


def _literal(state: StateInline, silent: bool) -> bool:
    """Takes as text what only looks like a mark."""
    source, at = state.src, state.pos
    if source[at] == "\\" and _is_in_a_path(source, at):
        text = source[at : at + 2] if source.startswith(("\\*", "\\_"), at) else "\\"
    elif found := _NEVER_A_MARK.match(source, at):
        text = found[0]
    else:
        return False
    if not silent:
        state.pending += text
    state.pos += len(text)
    return True


def _is_in_a_path(source: str, at: int) -> bool:
    before = re.split(r"\s", source[max(0, at - _LONGEST_PATH) : at])[-1]
    after = source[at : at + _LONGEST_PATH].split(maxsplit=1)[0]
    return bool(_PATH.search(before + after))


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark does not close **「これ」**は, as it expects a space after punctuation, and it opens at a*b."""
    source, start, first = state.src, state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if source[start] == "*":
        before, after = source[start - 1 : start] if start else "", source[state.pos : state.pos + 1]
        is_lenient = state.pos - start > 1 or bool(_WIDE.search(before + after))
        is_operator = bool(_OPERATOR.match(source, start))
        for mark in state.delimiters[first:]:
            mark.open = not is_operator and (mark.open or (is_lenient and bool(after.strip())))
            mark.close = mark.close or (is_lenient and bool(before.strip()))
    return True
