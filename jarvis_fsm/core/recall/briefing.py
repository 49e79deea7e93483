"""A call's prompt: what every call is told, round a selection of the talk. `selecting` makes the selection."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.facts.kept import kept_facts
from jarvis_fsm.core.facts.matching import to_send_with
from jarvis_fsm.core.recall.meeting import span_of, speakers_of
from jarvis_fsm.core.recall.prompt import Draft, estimate_tokens, exchange, latest_talk, persona_parts
from jarvis_fsm.core.recall.scope import Scope
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import Passage, TimeSpan
from jarvis_fsm.model.talk import Line

_HEADING_TOKENS = 50  # for what the heading may say of another meeting, and its tags
_MOST_SPEAKERS = 20


class Read(StrEnum):
    """How much of the meeting a prompt holds."""

    LATEST = auto()  # its last lines, if there are any
    PASSAGES = auto()
    NOTES = auto()  # on all of it
    FINDINGS = auto()  # what a second reading of all of it found
    MEETING = auto()  # all of it, word for word


_HOLDS = {
    Read.LATEST: "Only its last lines are here.",
    Read.PASSAGES: "Only parts of it are here.",
    Read.NOTES: "Notes on all of it are here.",
    Read.FINDINGS: "All of it has been read for this request, and whatever bears on it is here.",
    Read.MEETING: "All of it is here.",
}


@dataclass(frozen=True, slots=True)
class Selection:
    """What goes with a request, beside the last lines of talk."""

    read: Read
    passages: tuple[Passage, ...] = ()
    notes: str = ""
    talk: str = ""  # takes the place of those last lines
    other_talk: Sequence[Line] = ()  # of another meeting that the request is about, for the heading
    has_more: bool = False  # there is talk that a second reading could still find the answer in


@dataclass(frozen=True, slots=True)
class Briefing:
    question: Question
    tokens: int  # of the prompt, as estimated
    persona_cut: bool


class Briefer:
    """Writes one prompt. The 🛡 lines, the last lines of talk and the latest exchange come before all else."""

    def __init__(
        self, context: Context, fire: Fire, scope: Scope, earlier: Sequence[Fire], limit: int, todos: str = ""
    ) -> None:
        """`earlier` comes newest first. With the longest answer the prompt fits `limit`, at least `least_tokens`."""
        settings = self._settings = context.settings
        self._scope, self._older, self._rules = scope, earlier[1:], settings.rules.modes.prompt
        self._choosing, self._instructions = (
            settings.rules.briefing.choosing,
            settings.rules.briefing.instructions,
        )
        self._most = limit - self._rules.longest_answer_tokens
        self._aim = self._rules.aim_tokens - self._rules.typical_answer_tokens  # for a prompt that holds talk
        shields, self._persona = persona_parts(settings)
        talk, self.latest_line_ids = latest_talk(settings, scope.latest[::-1], fire.lead)
        self.latest_talk_tokens = self._tokens(talk)
        self._latest_exchange = "".join(exchange(settings, one) for one in earlier[:1])
        self._base = (
            Draft.at(settings, context.now, fire.request)
            .with_as_much("persona", shields, self._most)
            .with_as_much("talk", talk, self._most, keep_end=True)
            .with_as_much("earlier", self._latest_exchange, self._most)
            .with_as_much("notes", todos, self._most)
        )
        self.facts = self._facts_that_fit(to_send_with(fire.request, kept_facts(context), settings.rules))
        self._base = self._base.with_facts(self.facts)

    def room(self, *, whole_cap: bool) -> int:
        """The most that a selection may cost, once the heading, the persona and older exchanges have their shares."""
        aim = self._most if whole_cap else min(self._most, self._aim)
        persona = self._tokens(self._persona) - self._tokens(self._base.persona)
        older = sum(
            self._tokens(exchange(self._settings, one, self._rules.shortened_characters))
            for one in self._older
        )
        taken = (
            self._base.tokens
            + min(persona, self._share(self._choosing.persona_percent))
            + min(older, self._share(self._choosing.exchanges_percent))
            + self._tokens(self._heading(Selection(Read.FINDINGS), offer=True))
            + _HEADING_TOKENS
        )
        # A long latest answer or many 🛡 lines take the prompt past its aim sooner than they starve the talk.
        return max(aim - taken, min(aim // 2, self._most - taken))

    def cost(self, selection: Selection) -> int:
        return self._with(selection).tokens - self._base.tokens

    def write(self, selection: Selection, *, offer: bool = False) -> Briefing:
        """With `offer`, the agent may reply `[NOT IN TALK]`. Whatever room is left goes to the persona and older exchanges."""
        draft = self._with(selection).with_as_much(
            "meeting", self._heading(selection, offer=offer), self._most
        )
        if selection.read is Read.LATEST or self.cost(selection) < self._share(
            self._choosing.persona_percent
        ):
            aim, for_persona = self._rules.aim_tokens - self._rules.longest_answer_tokens, self._most
        else:
            aim = max(self._aim, draft.tokens + self._share(self._choosing.persona_percent))
            for_persona = aim - self._share(self._choosing.exchanges_percent) * bool(self._older)
        draft = draft.with_as_much("persona", self._persona, min(self._most, max(for_persona, draft.tokens)))
        if draft.earlier == self._latest_exchange:
            draft = draft.with_older_exchanges(self._older, min(aim, self._most))
        return Briefing(draft.question, draft.tokens, persona_cut=draft.persona != self._persona)

    def talk_shown(self, selection: Selection) -> TimeSpan | None:
        """The lines leading up to the call that the prompt holds, the first perhaps only in part."""
        if selection.talk:
            return self._scope.present
        lines = self._scope.latest[-len(self.latest_line_ids) - 1 :]
        return span_of(lines) if lines else None

    def _facts_that_fit(self, facts: Sequence[Fact]) -> Sequence[Fact]:
        """The first of them, each whole."""
        room = min(
            self._most, self._base.tokens + self._share(self._settings.rules.facts.sending.share_percent)
        )
        counts = range(1, len(facts) + 1)
        return facts[
            : bisect_right(counts, room, key=lambda count: self._base.with_facts(facts[:count]).tokens)
        ]

    def _with(self, selection: Selection) -> Draft:
        notes = "\n\n".join(filter(None, (selection.notes, self._base.notes)))
        draft = replace(self._base, notes=notes, talk=selection.talk or self._base.talk)
        return draft.with_passages(selection.passages)

    def _heading(self, selection: Selection, *, offer: bool) -> str:
        """When the meeting began, who is in it and who asks, and how much of it the prompt holds."""
        scope, others, sentences = self._scope, selection.other_talk, []
        if scope.present:
            began = scope.present.start.astimezone(self._settings.zone)
            sentences.append(f"This meeting began at {began:%Y-%m-%d %a %H:%M}.{_who(scope.latest)}")
        if others:
            began = others[0].utterance.start.astimezone(self._settings.zone)
            sentences.append(
                f"The request is about the talk from {began:%Y-%m-%d %a %H:%M} on.{_who(others)}"
            )
        elif scope.named and not (scope.present and scope.named.overlaps(scope.present)):
            sentences.append("No talk is kept from the time that the request names.")
        if scope.present or others:
            sentences.append(_HOLDS[selection.read])
        if scope.asker:
            sentences.append(f"The request is from {scope.asker}.")
        if scope.present or others or selection.passages:
            sentences.append(self._instructions.citing)
        return " ".join((*sentences, self._instructions.not_in_talk) if offer else sentences)

    def _share(self, percent: float) -> int:
        return int(self._rules.aim_tokens * percent / 100)

    def _tokens(self, text: str) -> int:
        return estimate_tokens(text, self._rules)


def _who(lines: Sequence[Line]) -> str:
    speakers = speakers_of(lines)[:_MOST_SPEAKERS]
    return f" Speakers: {', '.join(speakers)}." if speakers else ""
