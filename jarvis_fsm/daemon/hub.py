"""Where every event passes: into the engine, and out again as runs and updates for the page."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from loguru import logger

from jarvis_fsm.api import views
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.views import View
from jarvis_fsm.core.effects import Effect, Log, Notify, StartAgent, StopAgent
from jarvis_fsm.core.events import Event
from jarvis_fsm.daemon.agent_runs import AgentRuns
from jarvis_fsm.daemon.event_buffer import EventBuffer
from jarvis_fsm.daemon.notifier import Notifier
from jarvis_fsm.daemon.reading_aloud import AnswerReader
from jarvis_fsm.daemon.reloading import SettingsReloader
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire, Task
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.status import LOGIN, WORKER_LOST, InputStatus
from jarvis_fsm.model.talk import Bookmark, Line
from jarvis_fsm.model.text import Text
from jarvis_fsm.system.language import local
from jarvis_fsm.web.feed import Feed

_DEAF = ("opening", "loading", "no_signal", "unavailable")
_METER_STEPS = 20
_ANSWERED = Text("An answer is on the dashboard.", "ダッシュボードに回答が届きました。")

Observer = Callable[[Sequence[Effect]], None]


class Hub:
    """The inputs' `Sink`. Everything here runs on the event loop, one event at a time."""

    def __init__(
        self,
        engine: Engine,
        live: SettingsReloader,
        url: str,
        spawn: Callable[[Coroutine[None, None, None]], None],
        observers: Sequence[Observer],
    ) -> None:
        self._engine, self._live, self._url, self._spawn, self._observers = (
            engine,
            live,
            url,
            spawn,
            observers,
        )
        self.orchestrator = engine.orchestrator
        self._intake = EventBuffer(engine, self._carry_out)
        self.alerts: dict[str, Text] = {}
        self._changed = asyncio.Event()
        self.runs = AgentRuns(
            self.settings, lambda: self.orchestrator.account, self._publish_text, self.submit
        )
        self.notifier = Notifier(self.alert)
        self.speaker = AnswerReader(self.submit, self.alert)
        self.input: InputStatus | None = None
        self.second_input: InputStatus | None = None
        self.feed = Feed()
        self.job_cards: Callable[[], list[View]] = list
        self._level = 0.0

    @property
    def settings(self) -> Settings:
        return self.orchestrator.settings

    @property
    def paused(self) -> bool:
        return self._intake.paused

    @property
    def is_held_up(self) -> bool:
        """Whether events are waiting for the store."""
        return self._intake.problem is not None

    @property
    def is_deaf(self) -> bool:
        lost = any(source and source.state in _DEAF for source in (self.input, self.second_input))
        return not self.paused and (lost or WORKER_LOST in self.alerts)

    def submit(self, event: Event, bookmark: Bookmark | None = None) -> list[Effect]:
        with self._handling():
            return self._intake.submit(event, bookmark)

    def retry_writes(self) -> None:
        if self._intake.problem or self._engine.export_problem:
            with self._handling():
                self._intake.retry()

    @contextmanager
    def _handling(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # Memory may now be ahead of the store, so the daemon must not carry on, whoever sent the event.
            self._spawn(_fail(error))
            raise
        self.alert("store", self._intake.problem or self._engine.export_problem)
        self.publish_status()
        self._changed.set()
        self._changed = asyncio.Event()

    def _carry_out(self, effects: list[Effect]) -> None:
        for effect in effects:
            self._run(effect)
        for observer in self._observers:
            observer(effects)

    def keep(self, keeper: Restarter[Any]) -> None:
        keeper.on_change = self.publish_status
        keeper.want(self._live.loaded.settings)
        self._live.keepers.append(keeper)
        self._spawn(keeper.run())

    def publish_status(self) -> None:
        self.feed.publish("status", self.status)

    def bookmark(self, path: str) -> Bookmark | None:
        return self._engine.store.bookmark(path)

    def report(self, status: InputStatus) -> None:
        self.input = status
        self.publish_status()

    def report_second(self, status: InputStatus | None) -> None:
        self.second_input = status
        self.publish_status()

    def show_level(self, level: float) -> None:
        if (step := round(level * _METER_STEPS) / _METER_STEPS) != self._level:
            self._level = step
            self.feed.publish("level", lambda: {"level": step})

    def input_ended(self) -> None:
        self.report(replace(self.input or InputStatus("", ""), state="ended"))

    def alert(self, topic: str, text: Text | None) -> None:
        if text == self.alerts.get(topic):
            return
        if text is None:
            del self.alerts[topic]
        else:
            self.alerts[topic] = text
            logger.warning("{}", local(text))
        self.publish_status()

    async def changed(self) -> None:
        await self._changed.wait()

    async def answered(self) -> None:
        await asyncio.sleep(0)
        while self.runs.current or self.is_held_up:
            await self.changed()

    def status(self) -> View:
        return (
            views.status_view(self.orchestrator, self._live.loaded, datetime.now(UTC))
            | self._live.view()
            | {
                "running": True,
                "paused": self.paused,
                "dashboard_url": self._url,
                "input": to_plain(self.input),
                "job_cards": self.job_cards(),
                "second_input": to_plain(self.second_input),
                "alerts": [{"topic": topic, "text": to_plain(text)} for topic, text in self.alerts.items()],
            }
        )

    def _run(self, effect: Effect) -> None:
        match effect:
            case StartAgent():
                self._spawn(self.runs.start(effect, self.settings))
            case StopAgent(fire_id):
                self.runs.stop(fire_id)
            case Notify(text, outlets):
                self.notifier.send(text, outlets, self.settings.config)
            case Fire(forgotten=False):
                self.feed.publish("fire", partial(self._fire_view, effect))
            case Lesson():
                self.feed.publish("rules", dict)
            case Line():
                self.feed.publish("line", partial(views.line_view, effect, self.settings))
            case Log({"event": "transition"} as record):
                self._follow(record)
            case Log({"event": "forgotten"}):
                self.speaker.stop()
                self.feed.close()  # each page reconnects, and draws itself afresh

    def _follow(self, transition: dict[str, Any]) -> None:
        logger.debug("{machine} {id}: {from} -> {to} ({reason})", **{"id": ""} | transition)
        if transition["from"] == FireState.RUNNING:
            self._announce_outcome(transition["id"], transition["to"], transition["reason"])
        elif transition["to"] == FireState.RETRACTED:
            self.speaker.stop(transition["id"])

    def _announce_outcome(self, fire_id: int, state: str, reason: str) -> None:
        config = self.settings.config
        if state == FireState.POSTED:
            self.alert(LOGIN, None)
            fire = self.orchestrator.fires.get(fire_id)
            if config.speak.enabled and fire and fire.task is not Task.MINUTES:
                self.speaker.say(fire, config.speak)
            if config.notify.unseen_answers and not self.feed.is_watched:
                self.notifier.send(_ANSWERED, ("desktop",), config)
        elif reason == Cause.LOGGED_OUT and LOGIN not in self.alerts:
            self.alert(LOGIN, Problem(Cause.LOGGED_OUT).text)
            self.notifier.send(self.alerts[LOGIN], ("desktop",), config)

    def _publish_text(self, fire_id: int) -> None:
        if (fire := self.orchestrator.fires.get(fire_id)) and fire.state is FireState.RUNNING:
            self.feed.publish("fire", partial(self._fire_view, fire))

    def _fire_view(self, fire: Fire) -> View:
        return self.with_text_so_far(views.fire_view(fire, self.settings))

    def with_text_so_far(self, fire: View) -> View:
        return fire | {"answer": fire["answer"] or self.runs.text_so_far(fire["id"])}


async def _fail(error: Exception) -> None:
    raise error
