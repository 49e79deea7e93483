"""A speaker's name in front of a line of talk."""

import re
from collections.abc import Sequence

from jarvis_fsm.transcripts.opening import mostly
from jarvis_fsm.transcripts.words import ends_sentence, is_among

NAME = r"[^\W\d][^:：、。?!？！\[\]【】\t]{0,59}?"
_LABEL = re.compile(
    rf"(?:[\[【(](?P<bracketed>{NAME})[\]】)][:：]?|(?P<name>{NAME})\s?(?:：|:(?=\s|[^\x00-\x7f])))\s*(?=\S)"
)
_MOST_WORDS = 5  # in a name


def split_speaker(line: str) -> tuple[str | None, str]:
    """The speaker in front of a line, if it has one, and what was said."""
    label = _LABEL.match(line)
    if not label:
        return None, line
    name = (label["bracketed"] or label["name"]).strip()
    is_aside = line.startswith("(") and not is_among("numbered_speakers", name)  # such as (laughs)
    if is_aside or len(name.split()) > _MOST_WORDS or is_among("not_speakers", name):
        return None, line
    return name, line[label.end() :]


def is_dialogue(lines: Sequence[str]) -> bool:
    """Whether the labels on these lines are speakers, and not the headings of a memo."""
    split = [split_speaker(line) for line in lines]
    names = [name for name, _ in split if name]
    if not mostly([name for name, _ in split]):
        return False
    if any(is_among("numbered_speakers", name) for name in names):
        return True
    someone_speaks_again = len(set(names)) < len(names)
    return len(set(names)) > 1 and (someone_speaks_again or all(ends_sentence(said) for _, said in split))
