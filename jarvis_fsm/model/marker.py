"""`[NOT IN TALK]`, the reply by which the agent asks for the rest of a meeting. It is never shown."""

import re

NOT_IN_TALK = "[NOT IN TALK]"

_MARKER = re.compile(r"[*_`]{0,3}\\?[\[【]\s?NOT[ _]IN[ _]TALK\s?\\?[\]】][*_`]{0,3}[.。]?", re.IGNORECASE)


def has_marker(reply: str) -> bool:
    return _MARKER.search(reply) is not None


def without_marker(reply: str) -> str:
    """Also drops the start of a marker from the end of a reply that is still being written, or was cut."""
    text = _MARKER.sub("", reply)
    before, bracket, rest = text.rpartition("[")
    return (before.rstrip("*_`") if bracket and NOT_IN_TALK.startswith(f"[{rest.upper()}") else text).strip()
