"""Minutes, one part at a time: each run of lines becomes notes, and notes are merged until one part covers the meeting.

The next step follows from the lines and the finished parts alone, so a retry or a restart carries on by itself.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from jarvis_fsm.core.recall.meeting import Piece, ids_of, span_of, tokens_of, written
from jarvis_fsm.core.recall.prompt import bare_prompt
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.states import Account


@dataclass(frozen=True, slots=True)
class NextPart:
    part: Part  # without its text
    question: Question
    prompt_tokens: int
    steps_left: int  # with this one; the merges among them are an estimate
    tokens_left: int


def next_step(
    settings: Settings, pieces: Sequence[Piece], account: Account, fire_cap: int
) -> NextPart | None:
    """None if the cap leaves no room to merge two parts. `pieces` must be more than one finished part."""
    rules, instructions = settings.rules.modes.prompt, settings.rules.tasks.minutes.instructions
    fixed = bare_prompt(settings, instructions, "talk", "", fire_cap)[1] + rules.longest_answer_tokens
    room = fire_cap - fixed
    if room < rules.longest_answer_tokens:
        return None
    batches = [
        batch
        for is_part, run in groupby(pieces, key=lambda piece: isinstance(piece, Part))
        if not is_part
        for batch in _batches(settings, list(run), room, fewest=1)
    ]
    notes = len(batches) + sum(isinstance(piece, Part) for piece in pieces)
    merges = math.ceil((notes - 1) / max(1, room // rules.longest_answer_tokens - 1))
    talk = sum(tokens_of(settings, piece) for piece in pieces if not isinstance(piece, Part))
    merged = (notes + merges - 1) * rules.longest_answer_tokens
    batch = (batches or _batches(settings, pieces, room, fewest=2))[0]
    text = "\n".join(written(settings, piece) for piece in batch)
    question, tokens = bare_prompt(settings, instructions, "talk", text, fire_cap)
    part = Part(ids_of(batch[0])[0], ids_of(batch[-1])[1], span_of(batch), account)
    if len(batch) == len(pieces):
        return NextPart(part, question, tokens, 1, tokens + rules.longest_answer_tokens)
    steps = len(batches) + merges
    return NextPart(part, question, tokens, max(steps, 2), talk + merged + steps * fixed)


def _batches(settings: Settings, pieces: Sequence[Piece], room: int, fewest: int) -> list[list[Piece]]:
    batches: list[list[Piece]] = [[]]
    used = 0
    for piece in pieces:
        tokens = tokens_of(settings, piece)
        if used + tokens > room and len(batches[-1]) >= fewest:
            batches.append([])
            used = 0
        batches[-1].append(piece)
        used += tokens
    return batches
