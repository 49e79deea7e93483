"""Speech that may be meant for Jarvis. It is never split, and at a microphone never waits for a voiceprint."""

from datetime import datetime, timedelta

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.verdict import Kind, Verdict


class Addressed:
    def __init__(self) -> None:
        self._request_due_by: datetime = LONG_AGO

    def weigh(self, said: Utterance, judge: Judge) -> tuple[Verdict, bool]:
        """The verdict, and whether this has the name, is a command or may be the rest of a call. Ask once of each, in order."""
        verdict = weigh(judge, said.text, said.opinions)
        if verdict.noise:
            return verdict, False
        carries_on = said.start <= self._request_due_by
        is_open = verdict.kind is Kind.AWAIT or (verdict.kind is Kind.FIRE and not verdict.complete)
        if is_open:
            self._request_due_by = said.end + timedelta(seconds=_window(verdict, judge))
        return verdict, carries_on or verdict.kind is not Kind.IGNORE or verdict.naming is not None


def _window(verdict: Verdict, judge: Judge) -> float:
    timing = judge.rules.wake.timing
    return timing.bare_name_seconds if verdict.kind is Kind.AWAIT else timing.unfinished_seconds
