"""Reading a rule back from the sentence that describes it, as the persona file and `ng_patterns.md` hold it."""

import re
from html import unescape

from jarvis_fsm.hearing.endings import learnable_endings
from jarvis_fsm.hearing.learned import normal_pattern
from jarvis_fsm.model.lesson import SHIELD, LessonKind, WrittenRule
from jarvis_fsm.model.markdown import unescaped
from jarvis_fsm.model.rules import Rules

_LONGEST_LINE = 500


def _sentence(wording: str) -> re.Pattern[str]:
    """Any kind of quotation mark will do, and the full stop and the count may be missing."""
    before, after = wording.rstrip(".。").split("\0")
    quoted = '[「『“"](?P<pattern>.+)[」』”"]'
    count = r"[.。]?\s*(?:[(（](?P<count>\d{1,9})(?=[,)）]))?"
    return re.compile(re.escape(before[:-1]) + quoted + re.escape(after[1:]) + count, re.IGNORECASE)


_SENTENCES = [
    (kind, _sentence(wording))
    for kind in LessonKind
    for wording in (kind.describe("\0").en, kind.describe("\0").ja)
]


def described(line: str) -> WrittenRule | None:
    """The rule that `LessonKind.describe` wrote somewhere in this line of Markdown, in either language."""
    text = unescaped(line[:_LONGEST_LINE])
    for kind, sentence in _SENTENCES:
        if (found := sentence.search(text)) and (pattern := normal_pattern(kind, found["pattern"])):
            return WrittenRule(kind, pattern, int(found["count"] or 0))
    return None


def shared_rules(persona: str) -> list[WrittenRule]:
    """Those on the persona's 🛡 lines. Shift_JIS spells 🛡, and whatever else it lacks, as a number."""
    lines = (re.sub(r"&#\d{1,7};", lambda found: unescape(found[0]), line) for line in persona.splitlines())
    return list(filter(None, (described(line) for line in lines if SHIELD in line)))


def can_apply(rule: WrittenRule, rules: Rules) -> bool:
    return rule.kind is not LessonKind.IGNORE_ENDING or rule.pattern in learnable_endings(
        rules.learning.endings
    )
