"""Long meetings for a `Room`."""

from jarvis_fsm.core.recall.prompt import estimate_tokens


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
