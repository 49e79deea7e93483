"""What the agent is told for an answer, a summary or a look-up."""

from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.meeting import (
    Piece,
    last_meeting,
    span_of,
    talk_in,
    tokens_of,
    with_parts,
    written,
)
from jarvis_fsm.core.recall.passages import Recall, named_span, reach
from jarvis_fsm.core.recall.prompt import (
    bare_prompt,
    build_prompt,
    estimate_tokens,
    latest_talk,
    least_tokens,
    talk_heading,
)
from jarvis_fsm.hearing.request import Request, read_request
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.fire import Fire, Task
from jarvis_fsm.model.memory import TimeSpan

_FRAME_TOKENS = 30  # the talk's tags and heading


def brief(context: Context, fire: Fire, earlier: list[Fire], limit: int) -> tuple[Fire, Question, int]:
    """The fire with what was sent noted on it, the question, and its estimated tokens."""
    settings, request = context.settings, read_request(fire.request, context.rules)
    lines = context.history.latest_lines(settings.rules.modes.prompt.talk_characters, before_id=fire.line_id)
    talk, whole = latest_talk(settings, lines, fire.lead)
    passages = []
    if fire.task is Task.SUMMARY and (span := wanted_span(context, fire, request)):
        fire, longer = _as_much_talk(
            context, fire, span, limit - least_tokens(settings, fire.request) - _FRAME_TOKENS
        )
        talk = longer or talk
    else:
        passages = Recall(settings, context.history, fire, request).passages(
            whole, [other.id for other in earlier[:1]]
        )
    question, tokens, sent = build_prompt(settings, context.now, fire, talk, earlier, passages, limit)
    return replace(fire, passages=sent), question, tokens


def wanted_span(context: Context, fire: Fire, request: Request) -> TimeSpan | None:
    """The time that the request names, or else the last meeting."""
    return (
        named_span(context.settings, request.when, fire.spoken_until)
        if request.when
        else last_meeting(context, fire.spoken_until)
    )


def look_up_question(context: Context, fire: Fire) -> tuple[Question, int]:
    rules, settings = context.rules.tasks.look_up, context.settings
    instructions = f"{rules.instructions} Today is {settings.day_of(context.now)}."
    question, tokens = bare_prompt(settings, instructions, "request", fire.request, rules.tokens_each)
    return replace(question, web_turns=rules.turns), tokens


def _as_much_talk(context: Context, fire: Fire, span: TimeSpan, room: int) -> tuple[Fire, str]:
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
        return fire, ""
    covered = span_of(kept)
    text = "\n".join(
        (talk_heading(settings, covered.start), *(written(settings, piece) for piece in kept), fire.lead)
    )
    return replace(fire, covered=covered, partial=len(kept) < len(pieces)), text
