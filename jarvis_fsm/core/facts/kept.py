"""Reading and changing the facts that are kept."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from jarvis_fsm.core.context import Context
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.text import JarvisError, Text


def every_fact(context: Context) -> dict[int, Fact]:
    """By id, with the removed ones, and with what the event in hand has changed."""
    changed = (effect for effect in context.effects if isinstance(effect, Fact))
    return {fact.id: fact for fact in (*context.history.facts(), *changed)}


def kept_facts(context: Context) -> list[Fact]:
    return newest_first([fact for fact in every_fact(context).values() if fact.text])


def newest_first(facts: Sequence[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.at, fact.id), reverse=True)


def same_fact(context: Context, text: str) -> Fact | None:
    wanted = _plain(text)
    return next((fact for fact in kept_facts(context) if _plain(fact.text) == wanted), None)


def stated(context: Context, text: str, at: datetime, said_at: tuple[datetime, ...] = ()) -> Fact:
    """The fact to store. One that is known keeps its id, and becomes the newest. Raises `JarvisError` past a limit."""
    text, rules = " ".join(text.split()), context.rules.facts
    if len(text) > rules.longest_characters:
        raise JarvisError(
            Text(
                f"That was not kept: a fact may have {rules.longest_characters:,} characters, and it has {len(text):,}.",
                f"覚えていません。1件は {rules.longest_characters:,} 文字までですが、{len(text):,} 文字あります。",
            ),
            ErrorCode.TOO_LARGE,
        )
    if known := same_fact(context, text):
        return replace(known, at=max(at, known.at), said_at=(*known.said_at, *said_at))
    facts = every_fact(context)
    if sum(bool(fact.text) for fact in facts.values()) >= rules.most_facts:
        raise JarvisError(
            Text(
                f"That was not kept: {rules.most_facts:,} facts is the limit. `jarvis facts forget ID` removes one.",
                f"覚えていません。上限の {rules.most_facts:,} 件に達しています。`jarvis facts forget ID` で減らせます。",
            ),
            ErrorCode.TOO_LARGE,
        )
    return Fact(max(facts, default=0) + 1, text, at, said_at)


def erase_facts(context: Context, spans: Sequence[TimeSpan]) -> set[int]:
    """Erase those that were stated in this talk, and give their ids."""
    erased = [fact for fact in every_fact(context).values() if any(map(fact.was_said_in, spans))]
    for fact in erased:
        context.emit(replace(fact.without_text(), said_at=()))
    return {fact.id for fact in erased}


def no_such_fact(fact_id: int) -> Text:
    return Text(
        f"There is no fact {fact_id}. `jarvis facts` lists them.",
        f"{fact_id} 番の記憶はありません。`jarvis facts` で一覧できます。",
    )


def _plain(text: str) -> str:
    """Without what tells two spellings of one sentence apart. Signs stay, since C++ is not C and 1.5 is not 15."""
    return "".join(
        unicodedata.normalize("NFKC", text).casefold().replace("、", " ").replace(", ", " ").split()
    ).rstrip("。.!")
