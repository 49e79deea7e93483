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
from jarvis_fsm.model.rules import PromptRules
from jarvis_fsm.model.talk import Line

_SECTION_TAG = re.compile(r"<(?=\s*/?\s*(?:now|persona|earlier|talk|request)\b)", re.IGNORECASE)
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
    settings: Settings, now: datetime, fire: Fire, talk: Sequence[Line], earlier: Sequence[Fire], limit: int
) -> tuple[Question, int]:
    """The question and its estimated tokens, which with the longest answer fit `limit`.

    `talk` and `earlier` come newest first. `limit` must be at least `least_tokens`. Parts are added
    in order of worth, each as far as it fits: the talk, the latest exchange, the persona, older exchanges.
    """
    rules = settings.rules.modes.prompt
    room = limit - rules.longest_answer_tokens
    draft = _Draft(settings, f"{now.astimezone(settings.zone):%Y-%m-%d %A %H:%M %z}", fire.request)
    draft = draft.with_as_much("talk", _talk(settings, talk, fire.lead), room, keep_end=True)
    latest = "".join(_exchange(settings, previous) for previous in earlier[:1])
    draft = draft.with_as_much("earlier", latest, room)
    draft = draft.with_as_much("persona", _persona(settings.persona, rules.persona_lines), room)
    if draft.earlier == latest:
        aim = min(room, rules.aim_tokens - rules.longest_answer_tokens)
        draft = _with_older_exchanges(draft, earlier[1:], aim)
    return Question(settings.system_prompt, draft.text, rules.longest_answer_tokens), draft.tokens


@dataclass(frozen=True)
class _Draft:
    settings: Settings
    now: str
    request: str
    persona: str = ""
    earlier: str = ""
    talk: str = ""

    @property
    def text(self) -> str:
        """It always begins with a tag, so that no spoken word can be taken for a slash command."""
        sections = {"persona": self.persona, "earlier": self.earlier, "talk": self.talk}
        sections = {tag: body for tag, body in sections.items() if body} | {"request": self.request}
        tagged = (
            f"<{tag}>\n{_SECTION_TAG.sub('‹', body.strip())}\n</{tag}>" for tag, body in sections.items()
        )
        return "\n".join((f"<now>{self.now}</now>", *tagged))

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


def _talk(settings: Settings, lines: Sequence[Line], lead: str) -> str:
    wanted = settings.rules.modes.prompt.talk_characters
    kept = [lead[max(0, len(lead) - wanted) :]] if lead else []
    wanted -= len(lead)
    since = None
    for line in lines:
        if wanted <= 0:
            break
        said = line.utterance
        kept.append((f"{said.speaker}: " if said.speaker else "") + said.text[-wanted:])
        wanted -= len(said.text)
        since = said.start
    heading = [f"(from {since.astimezone(settings.zone):%m-%d %H:%M})"] if since else []
    return "\n".join(heading + kept[::-1])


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
