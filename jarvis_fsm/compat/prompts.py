"""Released functions that built prompts, as thin layers over `core.recall`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.recall.briefing import Briefer
from jarvis_fsm.core.recall.meeting import Piece, ids_of
from jarvis_fsm.core.recall.notes import stretches
from jarvis_fsm.core.recall.prompt import Draft, bare_prompt, exchange, persona_parts
from jarvis_fsm.core.recall.scope import scope_of
from jarvis_fsm.core.recall.selecting import Selector
from jarvis_fsm.core.recall.wording import timed_text, tokens_of
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.memory import Part, Passage
from jarvis_fsm.model.states import Account


def brief(context: Context, fire: Fire, earlier: list[Fire], limit: int) -> tuple[Fire, Question, int]:
    request = parse_request(fire.request, context.rules)
    briefer = Briefer(context, fire, scope := scope_of(context, fire, request), earlier, limit)
    selector = Selector(context, fire, request, scope, briefer, next(iter(earlier), None))
    briefing = briefer.write(selection := selector.on_subject(wide=fire.task is TaskName.SUMMARY))
    return replace(fire, passages=selection.passages), briefing.question, briefing.tokens


def build_prompt(
    settings: Settings,
    now: datetime,
    fire: Fire,
    talk: str,
    earlier: Sequence[Fire],
    passages: Sequence[Passage],
    limit: int,
) -> tuple[Question, int, tuple[Passage, ...]]:
    rules = settings.rules.modes.prompt
    room, aim = (tokens - rules.longest_answer_tokens for tokens in (limit, min(limit, rules.aim_tokens)))
    draft = (
        Draft.at(settings, now, fire.request)
        .with_as_much("talk", talk, room, keep_end=True)
        .with_as_much("earlier", "".join(exchange(settings, one) for one in earlier[:1]), room)
        .with_as_much("persona", persona_parts(settings)[1], room)
    )
    sent: list[Passage] = []
    for passage in passages:
        sent += [passage] if draft.with_passages([*sent, passage]).tokens <= aim else []
    draft = draft.with_passages(sent).with_older_exchanges(earlier[1:], aim)
    return draft.question, draft.tokens, tuple(sorted(sent, key=lambda passage: passage.at))


@dataclass(frozen=True, slots=True)
class Step:
    part: Part
    question: Question
    prompt_tokens: int
    steps_left: int
    tokens_left: int


def next_step(settings: Settings, pieces: Sequence[Piece], account: Account, fire_cap: int) -> Step | None:
    instructions, longest = (
        settings.rules.tasks.minutes.instructions,
        settings.rules.modes.prompt.longest_answer_tokens,
    )
    fixed = bare_prompt(settings, instructions, "talk", "", fire_cap)[1] + longest
    if fire_cap - fixed < longest or not (todo := stretches(settings, pieces, fire_cap - fixed, account)):
        return None
    firsts, lasts = zip(*map(ids_of, pieces), strict=True)
    batch = pieces[firsts.index(todo[0].first_line_id) : lasts.index(todo[0].last_line_id) + 1]
    question, tokens = bare_prompt(settings, instructions, "talk", timed_text(settings, batch), fire_cap)
    steps = len(todo) + (len(batch) < len(pieces))
    return Step(
        todo[0], question, tokens, steps, sum(tokens_of(settings, piece) for piece in pieces) + steps * fixed
    )
