"""The text of a prompt, and what it costs."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from jarvis_fsm.core.facts.kept import newest_first
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import SHIELD
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.model.rules import PromptRules
from jarvis_fsm.model.talk import Line

_SECTION_TAG = re.compile(
    r"<(?=\s*/?\s*(?:now|meeting|persona|facts|earlier|notes|recalled|talk|request)\b)", re.IGNORECASE
)
_OPTIONAL_SECTIONS = ("meeting", "persona", "facts", "earlier", "notes", "recalled", "talk")
_NOW_SAMPLE = "2000-01-01 Wednesday 00:00 +0000"


def estimate_tokens(text: str, rules: PromptRules) -> int:
    ascii_count = len(text.encode("ascii", "ignore"))
    other_count = len(text) - ascii_count
    return math.ceil(
        ascii_count * rules.tokens_per_ascii_character + other_count * rules.tokens_per_other_character
    )


def least_tokens(settings: Settings, request: str = "") -> int:
    """What a call cannot do without: the system prompt, the request and the longest answer."""
    return Draft(settings, _NOW_SAMPLE, request).tokens + settings.rules.modes.prompt.longest_answer_tokens


def bare_prompt(
    settings: Settings, instructions: str, tag: str, body: str, limit: int, **others: str
) -> tuple[Question, int]:
    """A question with neither persona nor history, and its tokens. `body` is cut only if it cannot fit `limit` at all."""
    rules = settings.rules.modes.prompt
    after = [_section(name, text) for name, text in others.items() if text]

    def prompt(length: int) -> str:
        return "\n".join((_section(tag, body[:length]), *after))

    def tokens(length: int) -> int:
        return rules.overhead_tokens + estimate_tokens(instructions + prompt(length), rules)

    length = max(0, bisect_right(range(len(body) + 1), limit - rules.longest_answer_tokens, key=tokens) - 1)
    return Question(instructions, prompt(length), rules.longest_answer_tokens), tokens(length)


def _section(tag: str, body: str) -> str:
    return f"<{tag}>\n{_SECTION_TAG.sub('‹', body.strip())}\n</{tag}>"


@dataclass(frozen=True)
class Draft:
    """A call's prompt while it is being filled. Each `room` is the most that the whole prompt may then come to."""

    settings: Settings
    now: str
    request: str
    meeting: str = ""
    persona: str = ""
    earlier: str = ""
    notes: str = ""
    recalled: str = ""
    talk: str = ""
    facts: str = ""

    @classmethod
    def at(cls, settings: Settings, now: datetime, request: str) -> "Draft":
        return cls(settings, f"{now.astimezone(settings.zone):%Y-%m-%d %A %H:%M %z}", request)

    @property
    def text(self) -> str:
        """It always begins with a tag, so that no spoken word can be taken for a slash command."""
        filled = (_section(tag, body) for tag in _OPTIONAL_SECTIONS if (body := getattr(self, tag)))
        return "\n".join((f"<now>{self.now}</now>", *filled, _section("request", self.request)))

    @property
    def tokens(self) -> int:
        rules = self.settings.rules.modes.prompt
        return rules.overhead_tokens + estimate_tokens(self.settings.system_prompt + self.text, rules)

    @property
    def question(self) -> Question:
        return Question(
            self.settings.system_prompt, self.text, self.settings.rules.modes.prompt.longest_answer_tokens
        )

    def with_as_much(self, section: str, body: str, room: int, *, keep_end: bool = False) -> "Draft":
        def cut(length: int) -> "Draft":
            return replace(self, **{section: body[len(body) - length :] if keep_end else body[:length]})  # type: ignore[arg-type]

        if (whole := cut(len(body))).tokens <= room:
            return whole
        return cut(max(0, bisect_right(range(len(body)), room, key=lambda length: cut(length).tokens) - 1))

    def with_passages(self, passages: Sequence[Passage]) -> "Draft":
        in_order = sorted(passages, key=lambda passage: passage.at)
        zone = self.settings.zone
        return replace(
            self,
            recalled="\n".join(f"[{one.at.astimezone(zone):%m-%d %a %H:%M}] {one.text}" for one in in_order),
        )

    def with_facts(self, facts: Sequence[Fact]) -> "Draft":
        rows = [f"[{self.settings.day_of(fact.at)}] {fact.text}" for fact in newest_first(facts)]
        return replace(
            self, facts="\n".join((self.settings.rules.facts.sending.instructions, *rows)) if rows else ""
        )

    def with_older_exchanges(self, older: Sequence[Fire], room: int) -> "Draft":
        """All of them if shortening makes them fit, or else the newest that do. `older` comes newest first."""
        longest = self.settings.rules.modes.prompt.shortened_characters
        choices = [(len(older), longest), *((count, longest // 2) for count in range(len(older), 0, -1))]
        for count, characters in choices:
            text = "".join(exchange(self.settings, fire, characters) for fire in reversed(older[:count]))
            if (fuller := replace(self, earlier=text + self.earlier)).tokens <= room:
                return fuller
        return self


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


def persona_parts(settings: Settings) -> tuple[str, str]:
    """The persona's 🛡 lines, and the whole of what may be sent: those first, since they are appended at the file's end."""
    most = settings.rules.modes.prompt.persona_lines
    lines = settings.persona.replace(f"&#{ord(SHIELD)};", SHIELD).splitlines()  # as Shift_JIS has to spell it
    lessons = [line for line in lines if SHIELD in line][::-1][:most][::-1]
    others = [line for line in lines if SHIELD not in line][: most - len(lessons)]
    return "\n".join(lessons), "\n".join(line for line in lessons + others if line.strip())


def exchange(settings: Settings, fire: Fire, longest: int | None = None) -> str:
    """A request with its answer, each cut to `longest` characters."""

    def shortened(text: str) -> str:
        if longest is None:
            return text
        text = " ".join(text.split())
        return text if len(text) <= longest else text[:longest] + "…"

    return f"[{fire.spoken_at.astimezone(settings.zone):%m-%d %H:%M}] Q: {shortened(fire.request)}\nA: {shortened(fire.answer)}\n"
