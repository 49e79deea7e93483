"""Driving the orchestrator in words that read like the specification."""

from dataclasses import is_dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Log, Refuse, StartAgent, StopAgent
from jarvis_fsm.model.answer import Outcome, Problem, Usage
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_scratch
from jarvis_fsm.store.store import Store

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


class Room:
    def __init__(self, clock, settings=None):
        self.clock = clock
        self.settings = settings or tokyo_settings()
        self.store = Store(open_scratch())
        self.effects = []
        self.home = None
        self._calls = 0
        self.restart()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    @property
    def now(self):
        return datetime.now(UTC)

    def restart(self, account=Account.LIVE):
        """As after a crash: nothing but the store is left."""
        self.engine = Engine(self.settings, self.store, self.now, self.home)
        self.send(events.Started(account))

    def send(self, event):
        effects = self.engine.apply(event, self.now)
        self.effects += effects
        return effects

    def set(self, path, value):
        self.settings = changed(self.settings, path, value)
        self.send(events.SettingsChanged(self.settings))

    def wait(self, **duration):
        """Let time pass while Jarvis is awake, so that it meets each deadline as it comes."""
        until = self.now + timedelta(**duration)
        while (due := self.orchestrator.next_deadline()) <= until:
            self.clock.move_to(max(due, self.now))
            self.send(events.Tick())
        self.clock.move_to(until)

    def sleep(self, **duration):
        """Let time pass with the lid shut, then wake."""
        self.clock.tick(timedelta(**duration))
        self.send(events.Tick())

    def hear(self, text, ago=0, seconds=0, origin=Origin.MICROPHONE, **fields):
        end = self.now - timedelta(seconds=ago)
        return self.send(
            events.Heard(Utterance(text, end - timedelta(seconds=seconds), end, "test", origin, **fields))
        )

    def call(self):
        """Make a call unlike any before it."""
        self._calls += 1
        self.hear(f"ジャービス、質問{self._calls}を教えて")

    def finish(self, answer="回答です。", tokens=1000, cause=None, **fields):
        outcome = Outcome(answer, Usage(input_tokens=tokens), cause and Problem(cause), **fields)
        self.send(events.AgentFinished(self.started[-1].fire_id, outcome))

    def answer(self, text=None, **outcome):
        """A whole call, from the words to the card."""
        self.hear(text) if text else self.call()
        self.finish(**outcome)

    def exhaust(self):
        self.answer(tokens=self.budget.standing().left)
        self.call()

    def refusal(self, event):
        (refusal,) = (effect for effect in self.send(event) if isinstance(effect, Refuse))
        return refusal.reason.en

    @property
    def orchestrator(self):
        return self.engine.orchestrator

    @property
    def mode(self):
        return self.orchestrator.mode.state

    @property
    def budget(self):
        return self.orchestrator.budget

    @property
    def spent(self):
        return self.budget.standing().spent

    @property
    def fires(self):
        return self.store.fires_between(LONG_AGO, datetime(2200, 1, 1, tzinfo=UTC))

    @property
    def fire(self):
        return self.fires[-1]

    @property
    def states(self):
        return [fire.state for fire in self.fires]

    @property
    def started(self):
        return [effect for effect in self.effects if isinstance(effect, StartAgent)]

    @property
    def stopped(self):
        return [effect.fire_id for effect in self.effects if isinstance(effect, StopAgent)]

    @property
    def prompt(self):
        return self.started[-1].question.prompt

    def records(self, event):
        return [
            effect.record
            for effect in self.effects
            if isinstance(effect, Log) and effect.record["event"] == event
        ]

    def steps(self, machine):
        records = [record for record in self.records("transition") if record["machine"] == machine]
        return [
            (record["from"], record["to"]) for record in records if record.get("account", "live") == "live"
        ]
