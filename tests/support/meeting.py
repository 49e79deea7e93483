"""Long meetings for a `Room`."""

from datetime import timedelta

from jarvis_fsm.core import events
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.model.talk import Origin, Utterance


def meet(room, minutes, first=0):
    """About 400 tokens a minute, in words that no request has."""
    for minute in range(first, first + minutes):
        room.hear(f"発言{minute}番。" + "".join(chr(0x8C00 + (minute * 7 + at) % 1000) for at in range(320)))
        room.wait(minutes=1)


def finish_all(room, answer=None, tokens=6000):
    """Ends every run until no fire is open. Gives the prompts of the latest fire's runs."""
    while any(fire.reservation for fire in room.orchestrator.fires.open()):
        room.finish(answer or f"メモ{len(list(room.store.charges_after(0))) + 1}", tokens=tokens)
    return [start.question.prompt for start in room.started if start.fire_id == room.started[-1].fire_id]


def within_cap(room, start):
    rules = room.settings.rules.modes.prompt
    return (
        estimate_tokens(start.question.whole, rules) + rules.overhead_tokens + rules.longest_answer_tokens
        <= 8001
    )


def chat(room, lines=5, about="予算", **fields):
    """Short lines, ten seconds apart. Five make a meeting."""
    for number in range(lines):
        room.hear(f"{about}の話その{number}です", **fields)
        room.wait(seconds=10)


def bring_in(room, *texts, ago=timedelta(), title="", speaker=None):
    """Imports lines that are ten seconds apart, from `ago` back. Gives the meeting's id."""
    start, digest = room.now - ago, "".join(texts)
    times = (start + timedelta(seconds=10 * number) for number in range(len(texts)))
    talk = (
        Utterance(text, at, at, "file", Origin.RECORDING, speaker)
        for text, at in zip(texts, times, strict=True)
    )
    room.send(events.ImportMeeting(tuple(talk), start, "file", digest, title))
    return room.store.meetings.with_digest(digest).id
