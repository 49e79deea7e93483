"""Driving the orchestrator in words that read like the specification."""

from dataclasses import is_dataclass, replace
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Refuse, StopAgent
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.testing import VirtualJarvis, outcome

TOKYO = ZoneInfo("Asia/Tokyo")
START = datetime(2026, 5, 5, 1, 0, tzinfo=UTC)  # 10:00 in Tokyo, a Tuesday


@cache
def tokyo_settings():
    return replace(default_settings(), zone=TOKYO)


def changed(value, path, new):
    """A copy of nested frozen dataclasses, with the field at a dotted path replaced."""
    name, _, rest = path.partition(".")
    assert is_dataclass(value)
    return replace(value, **{name: changed(getattr(value, name), rest, new) if rest else new})


class Room(VirtualJarvis):
    """Its agent answers only when the test says so, and with a `home` it writes that home's files."""

    def __init__(self, clock, settings=None):
        self.home = None
        self._calls = 0
        super().__init__(clock=clock, agent=lambda prompt: None, settings=settings or tokyo_settings())

    def _new_engine(self):
        return Engine(self.settings, self.store, self.now, self.home)

    def set(self, path, value):
        self.settings = changed(self.settings, path, value)
        self.send(events.SettingsChanged(self.settings))

    def call(self):
        """Make a call unlike any before it."""
        self._calls += 1
        self.hear(f"ジャービス、質問{self._calls}を教えて")

    def finish(self, answer="回答です。", tokens=1000, cause=None, **fields):
        super().finish(replace(outcome(answer, tokens, cause), **fields))

    def answer(self, text=None, **fields):
        """A whole call, from the words to the card."""
        self.hear(text) if text else self.call()
        self.finish(**fields)

    def exhaust(self):
        self.answer(tokens=self.budget.standing().left)
        self.call()

    def refusal(self, event):
        (refusal,) = (effect for effect in self.send(event) if isinstance(effect, Refuse))
        return refusal.reason.en

    @property
    def budget(self):
        return self.orchestrator.budget

    @property
    def fire(self):
        return self.fires[-1]

    @property
    def states(self):
        return [fire.state for fire in self.fires]

    @property
    def stopped(self):
        return [effect.fire_id for effect in self.effects if isinstance(effect, StopAgent)]

    @property
    def prompt(self):
        return self.prompts[-1]

    def steps(self, machine):
        records = [record for record in self.records("transition") if record["machine"] == machine]
        return [
            (record["from"], record["to"]) for record in records if record.get("account", "live") == "live"
        ]
