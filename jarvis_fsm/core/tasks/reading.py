"""Reading a long meeting in stretches, a few side by side. Answers and minutes share this, and the notes that it keeps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from jarvis_fsm.core.recall.meeting import Piece
from jarvis_fsm.core.recall.notes import lines_of, stretches, with_parts
from jarvis_fsm.core.recall.prompt import bare_prompt
from jarvis_fsm.core.recall.wording import timed_text, tokens_of, without_back_channels
from jarvis_fsm.core.tasks.protocol import Assignment, CardButton, CardExtras, PlannedRun
from jarvis_fsm.model.answer import Outcome
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text

_STOP = CardButton(Text("Stop", "中止"), "stop")


@dataclass(frozen=True, slots=True)
class Progress:
    """The stretches that are still to be read. Keeping the list spares each round a pass over the whole meeting."""

    waiting: tuple[Part, ...] = ()
    running: tuple[Part, ...] = ()  # in the order of their runs
    done: int = 0

    @property
    def left(self) -> int:
        return len(self.waiting) + len(self.running)

    def next_round(self, side_by_side: int) -> "Progress":
        return Progress(
            self.waiting[side_by_side:], self.waiting[:side_by_side], self.done + len(self.running)
        )

    def card(self, fire: Fire) -> CardExtras:
        """With a way to stop it. The run that ends the work counts among the parts that are left."""
        if not (fire.open and self.running):
            return CardExtras(parts_left=int(fire.open and self.done > 0))
        total = self.done + self.left
        note = Text(
            f"Reading the meeting: {self.done} of {total} parts done",
            f"会議を読んでいます: {self.done}/{total} パート完了",
        )
        return CardExtras(notes=(note,), buttons=(_STOP,), parts_left=self.left + 1)


class Reader:
    """Turns stretches into runs that fit `cap`. With a `request` it looks for what bears on that, and otherwise takes notes."""

    def __init__(self, assignment: Assignment[Any], cap: int, request: str = "") -> None:
        self._context, self._fire, self._cap, self._request = (
            assignment.context,
            assignment.fire,
            cap,
            request,
        )
        self._settings, instructions = self._context.settings, self._context.rules.briefing.instructions
        self._instructions = instructions.reading_again if request else instructions.notes
        empty = self._run("")
        self._tokens_besides_talk = empty.prompt_tokens + empty.answer_tokens

    def split(self, pieces: Sequence[Piece]) -> tuple[Part, ...]:
        """Empty if the cap leaves too little room to make any headway."""
        room = self._cap - self._tokens_besides_talk
        if room < self._context.rules.modes.prompt.longest_answer_tokens:
            return ()
        return tuple(stretches(self._settings, pieces, room, self._fire.account))

    def price(self, pieces: Sequence[Piece], todo: Sequence[Part]) -> int:
        """The most that reading these stretches, and one more run at the end, is likely to cost."""
        said = [piece for piece in pieces if isinstance(piece, Line)]
        tokens = sum(tokens_of(self._settings, piece) for piece in said or pieces)
        return tokens + len(todo) * self._tokens_besides_talk + self._cap

    def run_for(self, stretch: Part, skipped: frozenset[int] = frozenset()) -> PlannedRun:
        lines = lines_of(self._context, stretch)
        pieces = (
            lines if self._request else with_parts(self._context, lines, self._fire.account, self._fire.id)
        )
        said = without_back_channels(self._settings, [piece for piece in pieces if isinstance(piece, Line)])
        kept = {line.id for line in said} - skipped
        return self._run(
            timed_text(self._settings, (one for one in pieces if isinstance(one, Part) or one.id in kept))
        )

    def _run(self, talk: str) -> PlannedRun:
        question, tokens = bare_prompt(
            self._settings, self._instructions, "talk", talk, self._cap, request=self._request
        )
        return PlannedRun(question, tokens, question.longest_answer_tokens, shown=False)


def keep_notes(assignment: Assignment[Any], stretch: Part, outcome: Outcome) -> None:
    """Notes that were cut at the output cap, or merged from such notes, serve this fire and no other."""
    context, fire = assignment.context, assignment.fire
    lines = lines_of(context, stretch)
    is_cut = outcome.problem is not None or has_cut_notes(with_parts(context, lines, fire.account, fire.id))
    context.emit(replace(stretch, text=outcome.answer, cut_for=fire.id if is_cut else None))


def has_cut_notes(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(piece, Part) and piece.cut_for is not None for piece in pieces)
