"""Keeping what is in an MCP server's settings out of the catalogue, even when the server repeats it."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from urllib.parse import unquote

from jarvis_fsm.spotter.sources import Tool

_SHORTEST = 8
_SEPARATORS = re.compile(r"""[\s/?&=:@,;"'{}]+""")


class Secrets:
    def __init__(self, values: Iterable[str], arguments: Sequence[str], url: str) -> None:
        """`values` are those of its variables and headers.

        Any value may be a secret, and so may any part of one. In the arguments and the address, a plain word that
        is no value is taken for a name, such as `filesystem`, which a description needs.
        """
        given = {
            *values,
            *(value for option, value in pairwise(arguments) if option.startswith("--")),
            *(value for text in (*arguments, url) for value in re.findall(r"=([^&]+)", text)),
            *re.findall(r"//([^/]+)@", " ".join((*arguments, url))),
        }
        found = given | {word for value in given for word in _SEPARATORS.split(value)}
        found |= {word for word in _SEPARATORS.split(" ".join((*arguments, url))) if not word.isalpha()}
        found |= set(map(unquote, found))
        self._longest_first = sorted(
            (text for text in found if len(text) >= _SHORTEST), key=len, reverse=True
        )

    def tool(self, server: str, own_name: str, full_name: str, description: str) -> Tool | None:
        """None if its name holds what looks like a key, since a name cannot be masked."""
        for secret in self._longest_first:
            if secret in own_name and secret != own_name and re.search(r"\d", secret):
                return None
            description = description.replace(secret, "…")
        return Tool.of(full_name, description, "mcp", server)
