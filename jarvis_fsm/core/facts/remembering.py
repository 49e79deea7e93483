"""Adding and removing facts, and keeping them in step with their cards."""

from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import FireStepped
from jarvis_fsm.core.facts.cards import FACTS, FactDetails, without_row
from jarvis_fsm.core.facts.kept import every_fact, no_such_fact, same_fact, stated
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.text import JarvisError


class Remembering:
    def __init__(self, context: Context, fires: Fires) -> None:
        self._context, self._fires = context, fires

    def add(self, text: str) -> None:
        try:
            self.save(stated(self._context, text, self._context.now))
        except JarvisError as error:
            self._context.refuse(error.text, ErrorCode(error.code))

    def remove(self, fact_id: int) -> None:
        if (fact := every_fact(self._context).get(fact_id)) and fact.text:
            self.save(fact.without_text())
        else:
            self._context.refuse(no_such_fact(fact_id), ErrorCode.NOT_FOUND)

    def save(self, fact: Fact) -> None:
        """One that has lost its text also leaves the cards that list it."""
        self._context.emit(fact)
        self._context.log("fact_kept" if fact.text else "fact_removed", id=fact.id)
        for fire in () if fact.text else self._fires.remembered():
            if fire.task is FACTS and fact.id in fire.fact_ids and _details(fire).after is None:
                others = tuple(one for one in fire.fact_ids if one != fact.id)
                self._fires.save(replace(fire, answer=without_row(fire.answer, fact.id), fact_ids=others))

    def review(self) -> None:
        """Retracting a card takes back what it did to a fact, and undoing that does it again."""
        for step in list(self._context.effects):
            if isinstance(step, FireStepped) and step.fire.task is FACTS:
                details = _details(step.fire)
                if step.fire.state is FireState.RETRACTED:
                    self._change(details.after, details.before)
                elif step.source is FireState.RETRACTED:
                    self._change(details.before, details.after)

    def _change(self, old: Fact | None, new: Fact | None) -> None:
        """Unless something else has changed the fact since, or it has been stated anew."""
        if old and new and every_fact(self._context).get(old.id) == old:
            known = same_fact(self._context, new.text)
            if known is None or known.id == new.id:
                self.save(new)


def _details(fire: Fire) -> FactDetails:
    return read_as(FactDetails, fire.details)
