"""What the agent is told for an answer or a summary."""

from dataclasses import dataclass

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.meeting import (
    Piece,
    last_meeting,
    present_talk,
    span_of,
    talk_in,
    tokens_of,
    with_parts,
    written,
)
from jarvis_fsm.core.recall.passages import Recall, named_span, reach
from jarvis_fsm.core.recall.prompt import (
    build_prompt,
    estimate_tokens,
    latest_talk,
    least_tokens,
    talk_heading,
)
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import Passage, TimeSpan

_FRAME_TOKENS = 30  # the talk's tags and heading


@dataclass(frozen=True, slots=True)
class Briefing:
    question: Question
    tokens: int  # of the prompt, as estimated
    passages: tuple[Passage, ...] = ()
    covered: TimeSpan | None = None
    partial: bool = False


def brief_answer(context: Context, fire: Fire, earlier: list[Fire], limit: int) -> Briefing:
    settings, request = context.settings, parse_request(fire.request, context.rules)
    talk, whole = latest_talk(settings, present_talk(context, fire), fire.lead)
    passages = Recall(settings, context.history, fire, request).passages(
        whole, [other.id for other in earlier[:1]]
    )
    return Briefing(*build_prompt(settings, context.now, fire, talk, earlier, passages, limit))


def brief_summary(context: Context, fire: Fire, earlier: list[Fire], limit: int) -> Briefing:
    settings, span = context.settings, wanted_span(context, fire, parse_request(fire.request, context.rules))
    room = limit - least_tokens(settings, fire.request) - _FRAME_TOKENS
    talk, covered, partial = _as_much_talk(context, fire, span, room) if span else ("", None, False)
    if not talk:
        return brief_answer(context, fire, earlier, limit)
    return Briefing(*build_prompt(settings, context.now, fire, talk, earlier, [], limit), covered, partial)


def wanted_span(context: Context, fire: Fire, request: ParsedRequest) -> TimeSpan | None:
    """The time that the request names, or else the last meeting."""
    return (
        named_span(context.settings, request.when, fire.spoken_until)
        if request.when
        else last_meeting(context, fire.spoken_until)
    )


def _as_much_talk(
    context: Context, fire: Fire, span: TimeSpan, room: int
) -> tuple[str, TimeSpan | None, bool]:
    """The talk itself if it all fits. Otherwise finished minutes stand in for their lines, and the start is left out if need be."""
    settings = context.settings
    room -= estimate_tokens(fire.lead, settings.rules.modes.prompt)

    def end_of(pieces: list[Piece]) -> list[Piece]:
        used = 0
        for count, piece in enumerate(reversed(pieces)):
            used += tokens_of(settings, piece)
            if used > room:
                return pieces[len(pieces) - count :]
        return pieces

    allowed = TimeSpan(max(span.start, reach(settings, fire.spoken_until).start), span.end)
    lines = [line for line in talk_in(context, allowed) if line.id != fire.line_id]
    pieces: list[Piece] = list(lines)
    if len(kept := end_of(pieces)) < len(pieces):
        kept = end_of(pieces := with_parts(context, lines, fire.account))
    if not kept:
        return "", None, False
    covered = span_of(kept)
    text = "\n".join(
        (talk_heading(settings, covered.start), *(written(settings, piece) for piece in kept), fire.lead)
    )
    return text, covered, len(kept) < len(pieces)
