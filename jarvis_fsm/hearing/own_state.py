"""What a request asks about Jarvis itself."""

from enum import StrEnum, auto

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases, says
from jarvis_fsm.model.rules import Rules


class Topic(StrEnum):
    MODE = auto()
    BUDGET = auto()
    MEETING = auto()


def topics_asked(spoken: str, rules: Rules) -> list[Topic]:
    """Empty if any word is left over: 「プロジェクトの予算はあといくら？」 is not about Jarvis."""
    text, own = normalise(spoken), rules.own_state
    cues = {Topic.MODE: own.mode, Topic.BUDGET: own.budget, Topic.MEETING: own.meeting}
    if not phrases(*cues.values(), own.around, rules.wake.fillers, rules.wake.lead_ins).cover(text):
        return []
    return [topic for topic, words in cues.items() if says(text, words)]
