"""Answers as HTML. Anyone in the room can steer an answer, so raw HTML and images stay text."""

from functools import lru_cache

from markdown_it import MarkdownIt

_RENDERER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)


@lru_cache(maxsize=1024)
def render(markdown: str) -> str:
    return str(_RENDERER.render(markdown))
