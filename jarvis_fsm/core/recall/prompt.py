"""Building a fire's prompt inside a token limit."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import SHIELD
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.model.rules import PromptRules
from jarvis_fsm.model.talk import Line

_SECTION_TAG = re.compile(r"<(?=\s*/?\s*(?:now|persona|earlier|recalled|talk|request)\b)", re.IGNORECASE)
_NOW_SAMPLE = "2000-01-01 Wednesday 00:00 +0000"


def estimate_tokens(text: str, rules: PromptRules) -> int:
    ascii_count = len(text.encode("ascii", "ignore"))
    other_count = len(text) - ascii_count
    return math.ceil(
        ascii_count * rules.tokens_per_ascii_character + other_count * rules.tokens_per_other_character
    )


def least_tokens(settings: Settings, request: str = "") -> int:
    """What a call cannot do without: the system prompt, the request and the longest answer."""
    return _Draft(settings, _NOW_SAMPLE, request).tokens + settings.rules.modes.prompt.longest_answer_tokens


def build_prompt(
    settings: Settings,
    now: datetime,
    fire: Fire,
    talk: str,
    earlier: Sequence[Fire],
    passages: Sequence[Passage],
    limit: int,
) -> tuple[Question, int, tuple[Passage, ...]]:
    """The question, its estimated tokens, which with the longest answer fit `limit`, and the passages in it.

    `earlier` comes newest first. `limit` must be at least `least_tokens`. Parts are added in order of
    worth, each as far as it fits: the talk, the latest exchange, the persona, passages, older exchanges.
    """
    rules = settings.rules.modes.prompt
    room = limit - rules.longest_answer_tokens
    aim = min(room, rules.aim_tokens - rules.longest_answer_tokens)
    draft = _Draft(settings, f"{now.astimezone(settings.zone):%Y-%m-%d %A %H:%M %z}", fire.request)
    draft = draft.with_as_much("talk", talk, room, keep_end=True)
    latest = "".join(_exchange(settings, previous) for previous in earlier[:1])
    draft = draft.with_as_much("earlier", latest, room)
    draft = draft.with_as_much("persona", _persona(settings.persona, rules.persona_lines), room)
    sent: tuple[Passage, ...] = ()
    for passage in passages:
        more = tuple(sorted((*sent, passage), key=lambda passage: passage.at))
        recalled = "\n".join(
            f"[{one.at.astimezone(settings.zone):%m-%d %a %H:%M}] {one.text}" for one in more
        )
        if (fuller := replace(draft, recalled=recalled)).tokens <= aim:
            draft, sent = fuller, more
    if draft.earlier == latest:
        draft = _with_older_exchanges(draft, earlier[1:], aim)
    return Question(settings.system_prompt, draft.text, rules.longest_answer_tokens), draft.tokens, sent


def bare_prompt(
    settings: Settings, instructions: str, tag: str, body: str, limit: int
) -> tuple[Question, int]:
    """One section, with neither persona nor history. It is cut only if it cannot fit `limit` at all."""
    rules = settings.rules.modes.prompt

    def prompt(length: int) -> str:
        return _section(tag, body[:length])

    def tokens(length: int) -> int:
        return rules.overhead_tokens + estimate_tokens(instructions + prompt(length), rules)

    length = max(0, bisect_right(range(len(body) + 1), limit - rules.longest_answer_tokens, key=tokens) - 1)
    return Question(instructions, prompt(length), rules.longest_answer_tokens), tokens(length)


def _section(tag: str, body: str) -> str:
    return f"<{tag}>\n{_SECTION_TAG.sub('‹', body.strip())}\n</{tag}>"


@dataclass(frozen=True)
class _Draft:
    settings: Settings
    now: str
    request: str
    persona: str = ""
    earlier: str = ""
    recalled: str = ""
    talk: str = ""

    @property
    def text(self) -> str:
        """It always begins with a tag, so that no spoken word can be taken for a slash command."""
        sections = {
            "persona": self.persona,
            "earlier": self.earlier,
            "recalled": self.recalled,
            "talk": self.talk,
        }
        sections = {tag: body for tag, body in sections.items() if body} | {"request": self.request}
        return "\n".join((f"<now>{self.now}</now>", *(_section(tag, body) for tag, body in sections.items())))

    @property
    def tokens(self) -> int:
        rules = self.settings.rules.modes.prompt
        return rules.overhead_tokens + estimate_tokens(self.settings.system_prompt + self.text, rules)

    def with_as_much(self, section: str, body: str, room: int, *, keep_end: bool = False) -> "_Draft":
        def cut(length: int) -> "_Draft":
            return replace(self, **{section: body[len(body) - length :] if keep_end else body[:length]})  # type: ignore[arg-type]

        if (whole := cut(len(body))).tokens <= room:
            return whole
        return cut(max(0, bisect_right(range(len(body)), room, key=lambda length: cut(length).tokens) - 1))


def latest_talk(settings: Settings, lines: Sequence[Line], lead: str) -> tuple[str, list[int]]:
    """The end of the talk, and the lines that are whole in it. `lines` come newest first."""
    wanted = settings.rules.modes.prompt.talk_characters
    kept = [lead[max(0, len(lead) - wanted) :]] if lead else []
    wanted -= len(lead)
    since, whole = None, []
    for line in lines:
        if wanted <= 0:
            break
        said = line.utterance
        kept.append(replace(said, text=said.text[-wanted:]).labelled)
        wanted -= len(said.text)
        since = said.start
        whole += [line.id] if wanted >= 0 else []
    return "\n".join([*([talk_heading(settings, since)] if since else []), *kept[::-1]]), whole


def talk_heading(settings: Settings, since: datetime) -> str:
    return f"(from {since.astimezone(settings.zone):%m-%d %H:%M})"


def _persona(text: str, most_lines: int) -> str:
    """Lessons come first wherever they stand in the file, since they are appended at its end."""
    lines = text.replace(f"&#{ord(SHIELD)};", SHIELD).splitlines()  # as a Shift_JIS file has to spell it
    lessons = [line for line in lines if SHIELD in line][::-1][:most_lines][::-1]
    others = [line for line in lines if SHIELD not in line][: most_lines - len(lessons)]
    return "\n".join(line for line in lessons + others if line.strip())


def _exchange(settings: Settings, fire: Fire, longest: int | None = None) -> str:
    def shortened(text: str) -> str:
        if longest is None:
            return text
        text = " ".join(text.split())
        return text if len(text) <= longest else text[:longest] + "…"

    return f"[{fire.heard_at.astimezone(settings.zone):%m-%d %H:%M}] Q: {shortened(fire.request)}\nA: {shortened(fire.answer)}\n"


def _with_older_exchanges(draft: _Draft, older: Sequence[Fire], aim: int) -> _Draft:
    """All of them if shortening makes them fit, or else the newest that do."""
    longest = draft.settings.rules.modes.prompt.shortened_characters
    choices = [(len(older), longest), *((count, longest // 2) for count in range(len(older), 0, -1))]
    for count, characters in choices:
        text = "".join(_exchange(draft.settings, fire, characters) for fire in reversed(older[:count]))
        if (fuller := replace(draft, earlier=text + draft.earlier)).tokens <= aim:
            return fuller
    return draft
