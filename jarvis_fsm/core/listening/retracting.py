"""Taking a fire back, and undoing that."""

from dataclasses import replace
from datetime import timedelta

from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.machines.fire import Trigger, has_answer
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Retraction, Verdict


class Retracting:
    def __init__(self, context: Context, fires: Fires, answering: Answering) -> None:
        self._context, self._fires, self._answering = context, fires, answering

    def by_voice(self, utterance: Utterance, verdict: Verdict) -> None:
        """Retract the last fire spoken before this utterance, if it is recent. Saying it twice never takes back two."""
        rules = self._context.rules.retract
        if verdict.retraction is Retraction.UNCONFIRMED:
            seconds = rules.alone_window_seconds
        else:
            seconds = rules.named_window_seconds if verdict.naming else rules.window_seconds
        states = CALLED - {FireState.AWAITING} if verdict.retraction is Retraction.WRONG else CALLED
        fire = next(iter(self._fires.before(states, utterance.start, 1)), None)
        if fire is None or fire.state is FireState.RETRACTED:
            return
        if verdict.retraction is Retraction.WRONG and not (fire.open or fire.has_run):
            return  # a call that was blocked or missed said nothing that could be wrong
        if fire.open or utterance.start + fire.lag - fire.changed_at <= timedelta(seconds=seconds):
            retraction = verdict.retraction or Retraction.FALSE_FIRE
            if retraction is Retraction.FALSE_FIRE and not self._context.is_live(utterance.end):
                retraction = Retraction.UNCONFIRMED  # the record teaches nothing, unless a person confirms it
            self.retract(fire, _as_far_as_it_teaches(fire, retraction), str(verdict.rule))

    def by_request(self, fire_id: int | None, retraction: Retraction) -> None:
        if fire_id is None:
            latest = self._fires.latest(CALLED, 1)
            if not latest:
                self._context.refuse(Text("There is nothing to retract.", "取り消せるものがありません。"))
                return
            fire_id = latest[0].id
        fire = self._fires.require(fire_id)
        if fire is None:
            return
        retraction = _as_far_as_it_teaches(fire, retraction)
        if self._fires.can(fire, Trigger.RETRACT):
            self.retract(fire, retraction, retraction.value)
        elif fire.retraction is Retraction.UNCONFIRMED:
            self._fires.save(replace(fire, retraction=retraction))
        else:
            self._context.refuse(
                Text(
                    f"Fire {fire.id} is {fire.state}, so there is nothing to retract.",
                    f"発火 {fire.id} は {fire.state} なので取り消せません。",
                )
            )

    def undo(self, fire: Fire) -> None:
        if not self._fires.can(fire, Trigger.UNDO):
            self._context.refuse(
                Text(f"Fire {fire.id} is not retracted.", f"発火 {fire.id} は取り消されていません。")
            )
            return
        problem = fire.problem or (None if has_answer(fire) else Problem(Cause.STOPPED))
        self._fires.step(replace(fire, retraction=None, problem=problem), Trigger.UNDO, "undone")

    def retract(self, fire: Fire, retraction: Retraction, reason: str) -> Fire:
        fire = self._fires.step(replace(fire, retraction=retraction), Trigger.RETRACT, reason)
        self._answering.stop(fire.id)
        return fire


def _as_far_as_it_teaches(fire: Fire, retraction: Retraction) -> Retraction:
    """What was typed or clicked is no false fire, so taking it back only cancels it."""
    denies_the_call = retraction in (Retraction.FALSE_FIRE, Retraction.UNCONFIRMED)
    return Retraction.CANCELLED if denies_the_call and not fire.teaches else retraction
