"""A Jarvis in virtual time with a scripted agent, for testing rules. It writes no file and starts no program."""

import os
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Protocol, Self

from jarvis_fsm.api import views
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.replay import end_of_run
from jarvis_fsm.api.results import Card, Explanation, Meeting
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Effect, Log, StartAgent
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.view import verdict_view
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Usage
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.meeting import MeetingRef
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import YEARS, Origin, Utterance
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.load import default_settings, load
from jarvis_fsm.store.database import open_scratch
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home

__all__ = ["Agent", "Clock", "VirtualJarvis", "outcome", "scripted"]

# Given a prompt, it gives the answer. With None the call keeps running, until `VirtualJarvis.finish`.
Agent = Callable[[str], str | Outcome | None]

_USUAL_ANSWER = "回答です。"
_USUAL_TOKENS = 1000


class Clock(Protocol):
    """What `freezegun.freeze_time` gives."""

    def move_to(self, instant: datetime, /) -> object: ...


def outcome(answer: str = _USUAL_ANSWER, tokens: int = _USUAL_TOKENS, cause: Cause | None = None) -> Outcome:
    """An agent's answer with its cost, or with `cause` its failure."""
    return Outcome(answer, Usage(input_tokens=tokens), Problem(cause) if cause else None)


def scripted(*answers: str | Outcome) -> Agent:
    """An agent that gives these answers in turn, and after them a stock one."""
    left = deque(answers)
    return lambda prompt: left.popleft() if left else _USUAL_ANSWER


class VirtualJarvis:
    """The daemon's own engine on an empty store in memory, with the settings of `home` or else the defaults.

    It reads the time from `datetime.now`, so freezegun stops and moves it. Given freezegun's `clock`, `wait` and
    `sleep` move that too. Without one, they move this Jarvis's time alone.

    With `meaning`, it recalls by meaning too, and each line is indexed as it is heard. That loads `meaning.model`,
    which is downloaded to Jarvis's cache if it is not there.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        clock: Clock | None = None,
        agent: Agent | None = None,
        settings: Settings | None = None,
        meaning: bool = False,
    ) -> None:
        self.settings = settings or (default_settings() if home is None else _settings_in(Path(home)))
        self.clock, self.agent = clock, agent or scripted()
        self.store = Store(open_scratch())
        self.effects: list[Effect] = []
        self._ahead, self._meaning = timedelta(), meaning
        self.restart()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def hear(
        self, text: str, ago: float = 0, seconds: float = 0, origin: Origin = Origin.MICROPHONE, **fields: Any
    ) -> list[Effect]:
        """Someone spoke for `seconds`, and finished `ago` seconds back. `fields` are an utterance's, such as `speaker`."""
        end = self.now - timedelta(seconds=ago)
        start = end - timedelta(seconds=seconds)
        return self.send(events.Heard(Utterance(text, start, end, "test", origin, **fields)))

    def ask(self, text: str, meeting: MeetingRef | None = None) -> list[Effect]:
        """Someone typed a request."""
        return self.send(events.Typed(text, meeting))

    def finish(self, answer: str | Outcome = _USUAL_ANSWER) -> None:
        """Ends a run that the agent had left running: the first, if several go side by side."""
        self.send(events.AgentFinished(self.started[-1].fire_id, _as_outcome(answer)))

    def wait(self, **duration: float) -> None:
        """Lets time pass while Jarvis is awake, so that it meets each deadline as it comes. Takes `timedelta`'s keywords."""
        until = self.now + timedelta(**duration)
        while (due := self.orchestrator.next_deadline()) <= until:
            self._move_to(max(due, self.now))
            self.wake()
        self._move_to(until)

    def sleep(self, **duration: float) -> None:
        """Lets time pass with the lid shut, then wakes."""
        self._move_to(self.now + timedelta(**duration))
        self.wake()

    def wake(self) -> None:
        """Has Jarvis look at the clock, after the test has moved it."""
        self.send(events.Tick())

    def restart(self, account: Account = Account.LIVE) -> None:
        """Starts again as after a crash, with nothing but the store."""
        self.engine = self._new_engine()
        self.send(events.Started(account))

    def send(self, event: events.Event) -> list[Effect]:
        """Hands the engine any event, and has the agent answer each run that it starts. Gives the event's effects."""
        effects = self.engine.apply(event, self.now)
        self.effects += effects
        if self._meaning:
            self._index()
        for effect in effects:
            if isinstance(effect, StartAgent) and (answer := self.agent(effect.question.prompt)) is not None:
                self.send(end_of_run(effect, _as_outcome(answer)))
        return effects

    def explain(self, text: str) -> Explanation:
        """The verdict on a line alone, and why. It changes nothing."""
        return read_as(Explanation, verdict_view(text, self.judge(text)))

    def records(self, event: str) -> list[dict[str, Any]]:
        """The log records of one kind so far, such as `notice` or `transition`."""
        records = (effect.record for effect in self.effects if isinstance(effect, Log))
        return [record for record in records if record["event"] == event]

    @property
    def now(self) -> datetime:
        return datetime.now(UTC) + self._ahead

    @property
    def orchestrator(self) -> Orchestrator:
        return self.engine.orchestrator

    @property
    def judge(self) -> Judge:
        return Judge(self.orchestrator.settings.rules)

    @property
    def mode(self) -> Mode:
        return self.orchestrator.mode.state

    @property
    def paused(self) -> bool:
        return self.orchestrator.paused

    @property
    def spent(self) -> int:
        """The tokens that count against the present cap."""
        return self.orchestrator.budget.standing().spent

    @property
    def fires(self) -> list[Fire]:
        return self.store.fires_between(LONG_AGO, datetime(YEARS.stop, 1, 1, tzinfo=UTC))

    @property
    def cards(self) -> list[Card]:
        """Every fire so far, oldest first, mentions included."""
        return read_as(list[Card], [views.fire_view(fire, self.settings) for fire in self.fires])

    @property
    def meetings(self) -> list[Meeting]:
        """Oldest first."""
        return read_as(
            list[Meeting], views.meeting_views(self.store, self.store.meetings.all(), self.settings)
        )

    @property
    def started(self) -> list[StartAgent]:
        return [effect for effect in self.effects if isinstance(effect, StartAgent)]

    @property
    def prompts(self) -> list[str]:
        """Everything that the agent has been sent."""
        return [start.question.prompt for start in self.started]

    def _new_engine(self) -> Engine:
        return Engine(self.settings, self.store, self.now)

    def _index(self) -> None:
        from jarvis_fsm.meaning.at_once import index_now  # numpy is slow to import

        settings = self.orchestrator.settings
        index_now(self.store, settings.rules.requests.meaning_examples, settings.config.meaning.model)

    def _move_to(self, instant: datetime) -> None:
        if self.clock:
            self.clock.move_to(instant)
        else:
            self._ahead += instant - self.now


def _as_outcome(answer: str | Outcome) -> Outcome:
    return outcome(answer) if isinstance(answer, str) else answer


def _settings_in(folder: Path) -> Settings:
    """Refuses a missing home or a bad file, for which the daemon would fall back on other rules than those under test."""
    home = Home(folder.expanduser().absolute())
    if not (home.rules.is_dir() or home.config.is_dir()):
        raise JarvisError(
            Text(
                f"{home.root} has no rules or config folder.",
                f"{home.root} に rules も config もありません。",
            ),
            ErrorCode.NOT_FOUND,
        )
    loaded = load(home, write_cache=False)
    if loaded.errors:
        raise loaded.errors[0]
    return loaded.settings
