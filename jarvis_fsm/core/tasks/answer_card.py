"""What an answer keeps about how it was made, and what its card says of that."""

from dataclasses import dataclass, field, replace

from jarvis_fsm.core.recall.briefing import Read
from jarvis_fsm.core.tasks.protocol import CardButton, CardExtras
from jarvis_fsm.core.tasks.reading import Progress
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.memory import Part
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.text import Text

_LOOK_UP = CardButton(Text("Look it up", "ウェブで調べる"), "look-up")
_READ = {
    Read.MEETING: Text("Read the whole meeting.", "会議全体を読みました。"),
    Read.NOTES: Text("Read notes on the whole meeting.", "会議全体のメモを読みました。"),
    Read.FINDINGS: Text(
        "Read the whole meeting again for this.", "この質問のために会議全体を読み直しました。"
    ),
    Read.PASSAGES: Text("Read parts of the meeting.", "会議の一部を読みました。"),
}
_BY_WORDS = Text(
    "Passages were found by their words alone, not by meaning. `jarvis doctor` says why.",
    "発言は意味ではなく、単語の一致だけで探しました。理由は `jarvis doctor` で確認できます。",
)
_FROM_MINUTES = Text("Taken from the minutes, at no cost.", "議事録から読み取りました（トークン消費なし）。")
_PERSONA_CUT = Text("The persona was shortened to fit.", "ペルソナは収まる長さに縮めました。")


@dataclass(frozen=True, slots=True)
class AnswerDetails:
    read: Read = Read.LATEST
    partial: bool = False  # it was about the whole meeting, and got only the end
    by_words: bool = False
    persona_cut: bool = False
    notes_cut: bool = False
    has_more: bool = False  # the prompt offered the reply [NOT IN TALK]
    reads_again: bool = False  # and the agent gave it
    progress: Progress = field(default_factory=Progress)
    findings: tuple[Part, ...] = ()  # of the second reading, until they have gone into the last prompt
    price: int = 0  # of reading the whole meeting, when the card offers that
    granted: bool = False  # a person took that offer
    from_minutes: bool = False  # it lists their tasks, and no agent was asked


def answer_card(fire: Fire, details: AnswerDetails) -> CardExtras:
    if fire.state is not FireState.POSTED:
        return replace(details.progress.card(fire), partial=details.partial)
    if details.from_minutes:
        return CardExtras(notes=(_FROM_MINUTES,))
    notes = (_READ.get(details.read), details.by_words and _BY_WORDS, details.persona_cut and _PERSONA_CUT)
    price = f"{round(details.price, -3):,}"
    offer = Text(f"Read the whole meeting (about {price} tokens)", f"会議全体を読む（約 {price} トークン）")
    return CardExtras(
        notes=tuple(note for note in notes if note),
        buttons=(_LOOK_UP,) if fire.task is TaskName.ANSWER else (),
        offer=offer if details.price else None,
        read=details.read,
        partial=details.partial,
    )
