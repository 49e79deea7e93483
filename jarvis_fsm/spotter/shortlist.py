"""An audit's question, with as much of the catalogue as fits.

Tools are ranked by meaning and by words. The best few are described, and the next are named. With no meaning model the
ranking is weak, since a Japanese prompt may share no word with an English description, so the list is then longer.
"""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.hearing.terms import index_terms
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sources import Tool

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")
_STEM = 5  # letters


@dataclass(frozen=True, slots=True)
class Shortlist:
    question: Question
    described: Sequence[Tool]
    named: Sequence[Tool]


def is_long(tools: Sequence[Tool], settings: Settings) -> bool:
    """Whether describing every tool would take more than an audit that is ranked by meaning may."""
    rules = rules_of(settings)
    listing = _listing(tools, (), rules.description_characters)
    return estimate_tokens(listing, settings.rules.modes.prompt) > rules.by_meaning.tokens


def shortlist(
    settings: Settings,
    tools: Sequence[Tool],
    prompt: str,
    reply: str | None = None,
    nearness: Mapping[str, float] | None = None,
) -> Shortlist:
    """`nearness` is each tool's, by its name, as `Nearness` gives it."""
    rules = rules_of(settings)
    room, most_described = rules.tokens_per_audit, rules.described_tools
    if nearness:
        room = min(room, rules.by_meaning.tokens)
        most_described = min(most_described, rules.by_meaning.described_tools)

    def tokens(text: str) -> int:
        return estimate_tokens(text, settings.rules.modes.prompt)

    def quoted(tag: str, text: str, room: int) -> str:
        length = bisect_right(range(len(text) + 1), room, key=lambda length: tokens(text[:length])) - 1
        return f"<{tag}>\n{text[:length].replace('<', '‹')}\n</{tag}>"

    if reply is None:
        asked = f"{quoted('prompt', prompt, rules.quoted_tokens)}\n{rules.on_prompt}"
    else:
        both = (
            quoted("prompt", prompt, rules.quoted_tokens // 4),
            quoted("reply", reply, rules.quoted_tokens * 3 // 4),
        )
        asked = "\n".join((*both, rules.on_reply))
    ranked, matches = _ranked(tools, f"{prompt} {reply or ''}", settings, nearness)

    def question(described: int, total: int) -> Question:
        listing = _listing(ranked[:described], ranked[described:total], rules.description_characters)
        return Question(
            rules.instructions, f"<tools>\n{listing}\n</tools>\n{asked}", rules.longest_verdict_tokens
        )

    def most(least: int, limit: int, size: Callable[[int], Question]) -> int:
        fitting = bisect_right(range(least, limit + 1), room, key=lambda count: tokens(size(count).whole))
        return max(least, least + fitting - 1)

    described = most(0, min(matches, most_described), lambda count: question(count, count))
    total = most(described, len(ranked), lambda count: question(described, count))
    described = most(described, total, lambda count: question(count, total))
    return Shortlist(question(described, total), ranked[:described], ranked[described:total])


def _listing(described: Sequence[Tool], named: Sequence[Tool], characters: int) -> str:
    groups = defaultdict(list)
    for tool in named:
        prefix = f"mcp__{tool.server}__" if tool.server else ""
        groups[prefix or f"({tool.kind}s)"].append(tool.name.removeprefix(prefix))
    rows = [f"{tool.name}: {tool.description[:characters].replace('<', '‹')}" for tool in described]
    return "\n".join([*rows, *(f"{group}: {' '.join(names)}" for group, names in groups.items())])


def _ranked(
    tools: Sequence[Tool], text: str, settings: Settings, nearness: Mapping[str, float] | None
) -> tuple[list[Tool], int]:
    """Best first, and how many match at all. The rest take turns by server, so that a cut leaves none out whole."""
    scores = _word_scores(tools, text, settings)
    if nearness:
        own = rules_of(settings).by_meaning

        def score(tool: Tool) -> float:
            is_destructive = any(word in own.destructive for word in words_of(tool.name))
            return (
                nearness[tool.name]
                + own.word_weight * scores[tool]
                - own.destructive_handicap * is_destructive
            )

        return sorted(scores, key=score, reverse=True), len(scores)
    matching = sorted((tool for tool in scores if scores[tool]), key=lambda tool: -scores[tool])
    servers = defaultdict(list)
    for tool in (tool for tool in scores if not scores[tool]):
        servers[tool.server].append(tool)
    return matching + list(filter(None, chain(*zip_longest(*servers.values())))), len(matching)


def _word_scores(tools: Sequence[Tool], text: str, settings: Settings) -> dict[Tool, float]:
    """A shared word counts for more the fewer tools have it."""
    glossed = " ".join(english for word, english in rules_of(settings).glossary.items() if word in text)
    wanted = _terms(f"{text} {glossed}")
    shared = {tool: (_terms(tool.name) & wanted, _terms(tool.description) & wanted) for tool in tools}
    counts = Counter(term for in_name, in_description in shared.values() for term in in_name | in_description)
    return {
        tool: sum(math.log1p(len(tools) / counts[term]) for term in chain(*both))
        for tool, both in shared.items()
    }


def words_of(text: str) -> list[str]:
    """In lower case, with names such as getIssue and get_issue taken apart."""
    return _WORD.findall(_CAMEL.sub(" ", text).lower())


def _terms(text: str) -> set[str]:
    terms = index_terms(_CAMEL.sub(" ", text)).split()
    return {term.removesuffix("s")[:_STEM] for term in terms if len(term) > (2 if term.isascii() else 1)}
