"""Making each time in an answer a link to the line that it cites."""

import re
from collections.abc import Callable

from jarvis_fsm.api.citations import TalkShown, has_a_time

FindTalk = Callable[[int], TalkShown | None]  # by a fire's id

# The renderer escapes every < of the text, so each one that is left begins a tag.
_NOT_PROSE = re.compile(r"<(a|code)\b.*?</\1>|(?P<emphasis></?(?:strong|em)>)|<[^>]*>", re.DOTALL)


def with_time_links(html: str, fire_id: int, talk_shown: FindTalk) -> str:
    """`talk_shown` is called only if the answer has a time in it."""
    prose = _NOT_PROSE.sub(_blanked, html)
    if not (has_a_time(prose) and (talk := talk_shown(fire_id))):
        return html
    pieces, done = [], 0
    for cited, line_id in talk.citations(prose):
        words = html[cited.start : cited.end]
        pieces += [html[done : cited.start], f'<a class="time" href="#line?line={line_id}">{words}</a>']
        done = cited.end
    return "".join((*pieces, html[done:]))


def _blanked(markup: re.Match[str]) -> str:
    """As long as it was, so that places stay the same. Only emphasis lets a date run on to a time."""
    return (" " if markup["emphasis"] else "\n") * len(markup[0])
