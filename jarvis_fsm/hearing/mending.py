"""Applying the vocabulary to an utterance that is about to be judged."""

from collections.abc import Sequence
from dataclasses import replace

from jarvis_fsm import hearing
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.hearing.vocabulary import Mend, with_mends
from jarvis_fsm.model.talk import Opinion, Utterance
from jarvis_fsm.model.verdict import ORDERS, Kind


def mended(judge: "hearing.Judge", said: Utterance) -> Utterance:
    text, opinions = mended_words(judge, said.text, said.opinions)
    return replace(said, text=text, opinions=opinions)


def mended_words(
    judge: "hearing.Judge", text: str, opinions: tuple[Opinion, ...] = ()
) -> tuple[str, tuple[Opinion, ...]]:
    """If mending would lose a call or an order, the name is spared, and failing that the whole line."""
    if not any(map(judge.vocabulary.mends, (text, *(opinion.retold for opinion in opinions)))):
        return text, opinions
    was = weigh(judge, text, opinions).kind
    for spare_name in (False, True):
        mends = _mends(judge, text, spare_name)
        moved = tuple(
            replace(
                opinion,
                start=_moved(opinion.start, mends),
                retold=with_mends(opinion.retold, _mends(judge, opinion.retold, spare_name)),
            )
            for opinion in opinions
        )
        now = weigh(judge, new := with_mends(text, mends), moved).kind
        if now is was or was is Kind.IGNORE or (was not in ORDERS and now is not Kind.IGNORE):
            return new, moved
    return text, opinions


def _mends(judge: "hearing.Judge", text: str, spare_name: bool) -> list[Mend]:
    mends = judge.vocabulary.mends(text)
    names = judge.name_spans(text) if spare_name else []
    spared = {at for start, end in names for at in range(start, end)}
    return [mend for mend in mends if spared.isdisjoint(range(mend.start, mend.end))]


def _moved(offset: int, mends: Sequence[Mend]) -> int:
    """Where an offset lands in the mended text. One inside a mended word goes to its start."""
    offset = next((mend.start for mend in mends if mend.start < offset < mend.end), offset)
    return offset + sum(len(mend.write) - (mend.end - mend.start) for mend in mends if mend.end <= offset)
