"""What the words of an utterance mean for finding its speaker."""

from datetime import timedelta

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.verdict import Kind


def is_attributed(said: Utterance, judge: Judge) -> bool:
    """Whisper's inventions have no speaker. Nor has a choice of mode, which may carry one meeting's label into the next."""
    verdict = weigh(judge, said.text, said.opinions)
    return not verdict.noise and verdict.kind is not Kind.MODE


class Addressed:
    """Speech that may be meant for Jarvis. It is never split, and at a microphone never waits for a voiceprint."""

    def __init__(self) -> None:
        self._request_due_by = LONG_AGO

    def includes(self, said: Utterance, judge: Judge) -> bool:
        """Whether this has the name, is a command or may be the rest of a call. Ask about each utterance in turn."""
        verdict, timing = weigh(judge, said.text, said.opinions), judge.rules.wake.timing
        if verdict.noise or not said.text:
            return False
        carries_on = said.start <= self._request_due_by
        if verdict.kind is Kind.AWAIT:
            self._request_due_by = said.end + timedelta(seconds=timing.bare_name_seconds)
        elif verdict.unfinished or (verdict.kind is Kind.FIRE and said.cut):
            self._request_due_by = said.end + timedelta(seconds=timing.unfinished_seconds)
        elif carries_on:  # one more piece may follow the request's first
            self._request_due_by = min(
                self._request_due_by, said.end + timedelta(seconds=timing.unfinished_seconds)
            )
        return carries_on or verdict.kind is not Kind.IGNORE or verdict.naming is not None
