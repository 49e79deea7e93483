"""Understanding a line that the owner has typed into `ng_patterns.md`."""

import re
import unicodedata

from jarvis_fsm.core.learning.wording import can_apply, described
from jarvis_fsm.hearing.learned import normal_pattern
from jarvis_fsm.hearing.normal import GAPS
from jarvis_fsm.model.lesson import SHIELD, LessonKind, WrittenRule
from jarvis_fsm.model.markdown import unescaped
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.text import Text

BULLET = re.compile(
    r"\s*(?:[-+*](?![-*])|[・･•●○◦■□◆◇‐–—−－＊＋]|ー(?=\s)|\d+[.)．）、](?!\d))\s*(?:\[[ xX]\]\s*)?"
)
_DECORATION = re.compile(f"[{SHIELD}\ufe0f]|\\*\\*")
_COMMENT = re.compile(r"\s(?:#|//|<!--)|[(←→※]")
_QUOTED = re.compile(r"""[「『“‘"'`](.+)[」』”’"'`]""")
_AND_SO_ON = "〜~. "  # NFKC spells … as three full stops
_WORD = re.compile(r"[^\W_]{1,10}|[a-z0-9']+(?: [a-z0-9']+){0,2}")
_LONGEST_QUOTATION = 40

_UNCLEAR = Text(
    "this line is kept as a note. For a pattern, write one to a line, as in - “pizza”. A note that ends in a full stop gets no warning.",
    "この行はメモとして残します。パターンなら - 「ピザ」 のように1行に1つ書いてください。「。」で終わるメモには警告しません。",
)
_NO_SUCH_ENDING = Text(
    "this is not one of the endings in rules/learning.yaml, so it has no effect. For a word after the name, leave out the 〜.",
    "rules/learning.yaml にない文末のため、効果はありません。名前の直後の言葉なら「〜」を外してください。",
)


def typed_pattern(line: str, rules: Rules, *, among_notes: bool) -> WrittenRule | Text | None:
    """The line's rule, or a warning if it only looks like one, or None for the owner's other text.

    `among_notes` says that it stands under a heading of the owner's own, where a bare word may be anything.
    """
    rule = described(line) or _from_words(line, rules, among_notes)
    return _NO_SUCH_ENDING if isinstance(rule, WrittenRule) and not can_apply(rule, rules) else rule


def _from_words(line: str, rules: Rules, among_notes: bool) -> WrittenRule | Text | None:
    bullet = BULLET.match(line)
    body = unicodedata.normalize(
        "NFKC", _DECORATION.sub("", unescaped(line[bullet.end() if bullet else 0 :]))
    )
    body = _COMMENT.split(body, maxsplit=1)[0].strip()
    quoted = _QUOTED.fullmatch(body)
    words = quoted[1].strip() if quoted else body
    rest = _without_name(words, rules)
    is_ending = rest.startswith(tuple(_AND_SO_ON.strip())) and not rest.endswith(("〜", "~", "..."))
    kind = LessonKind.IGNORE_ENDING if is_ending else LessonKind.IGNORE_AFTER
    rule = WrittenRule(kind, normal_pattern(kind, rest.strip(_AND_SO_ON)))
    is_marked = bool(quoted) or SHIELD in line
    if not is_marked and re.search(r"(?:。|(?<!\.)\.)$", body):
        return None
    is_word = bool(_WORD.fullmatch(rule.pattern))
    if is_marked and 0 < len(rule.pattern) <= _LONGEST_QUOTATION and not re.search("[「」]", rule.pattern):
        return rule if quoted or is_word else _UNCLEAR
    if is_word and (rest != words or is_ending or not among_notes) and (bullet or is_ending):
        return rule
    looks_like_one = is_marked or (is_word if not bullet or among_notes else bool(body))
    return _UNCLEAR if looks_like_one and (bullet or is_marked or not among_notes) else None


def _without_name(words: str, rules: Rules) -> str:
    for name in rules.wake.names.words:
        if words.lower().startswith(name.lower()):
            return words[len(name) :].lstrip(GAPS + ",+")
    return words
