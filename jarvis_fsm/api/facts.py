"""The queries and actions on what Jarvis was told to remember."""

from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import Number, Words
from jarvis_fsm.api.operation import Host, Operation, StoreQuery
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.core.facts.kept import newest_first
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.store.store import Store


class ListFacts(StoreQuery[list[results.Fact]], frozen=True):
    """The `facts`, the newest first."""

    route = "facts"

    def read(self, store: Store, settings: Settings) -> View:
        return {"facts": [_view(fact, settings) for fact in newest_first(store.facts()) if fact.text]}

    def result(self, view: View) -> list[results.Fact]:
        return read_as(list[results.Fact], view["facts"])


class AddFact(Operation[results.Fact], frozen=True):
    """Keeps a fact, and gives it. One that is already kept becomes the newest."""

    route = "facts/add"
    method = "POST"
    text: Words

    def run(self, host: Host) -> View:
        views.raise_refusal(effects := host.submit(events.AddFact(self.text)))
        return _view([effect for effect in effects if isinstance(effect, Fact)][-1], host.settings)


class ForgetFact(Operation[results.Fact], frozen=True):
    """Removes a fact, and gives it as it was."""

    route = "facts/forget"
    method = "POST"
    id: Number

    def run(self, host: Host) -> View:
        before = {fact.id: fact for fact in host.orchestrator.history.facts()}
        views.raise_refusal(host.submit(events.RemoveFact(self.id)))
        return _view(before[self.id], host.settings)


def _view(fact: Fact, settings: Settings) -> View:
    return {"id": fact.id, "text": fact.text, "ts": settings.stamp(fact.at)}
