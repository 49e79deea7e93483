"""A short bundled meeting, played through a real daemon on scratch state."""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Heard, Tick
from jarvis_fsm.daemon.daemon import Options, run_daemon
from jarvis_fsm.daemon.demo.scripted import ScriptedAgent
from jarvis_fsm.daemon.hub import Observer
from jarvis_fsm.daemon.inputs.base import Input, Sink
from jarvis_fsm.model.config import NotesConfig, Settings
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.status import InputStatus
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.upgrading import open_store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import holding

SCRIPT = Path(__file__).parent / "meeting.txt"
RECORDING = Path(__file__).parent / "meeting.ogg"

_SECONDS_PER_LINE = 4
_TIMER_SECONDS = 2


class Script:
    """The meeting as text, which needs no speech model."""

    def __init__(self, pause_seconds: float) -> None:
        self._pause_seconds = pause_seconds

    async def run(self, sink: Sink) -> None:
        sink.report(InputStatus("demo", "reading"))
        lines = SCRIPT.read_text(encoding="utf-8").replace("{name}", sink.settings.rules.name).splitlines()
        began = datetime.now(UTC) - timedelta(seconds=_SECONDS_PER_LINE * len(lines))
        for index, text in enumerate(lines):
            await asyncio.sleep(self._pause_seconds)
            at = began + timedelta(seconds=_SECONDS_PER_LINE * index)
            sink.submit(Heard(Utterance(text, at, at, "demo", Origin.RECORDING)))
            await sink.answered()


class _ThenTimer:
    """The meeting, and then a timer. The meeting is dated in the past, where a short one would have run out."""

    def __init__(self, meeting: Input) -> None:
        self._meeting = meeting

    async def run(self, sink: Sink) -> None:
        await self._meeting.run(sink)
        await sink.answered()
        now, text = datetime.now(UTC), f"{sink.settings.rules.name}、{_TIMER_SECONDS}秒たったら教えて。"
        sink.submit(Heard(Utterance(text, now, now, "demo")))
        await asyncio.sleep(_TIMER_SECONDS)
        sink.submit(Tick())


def run_demo(home: Home, loaded: Loaded, options: Options) -> None:
    with tempfile.TemporaryDirectory(prefix="jarvis-demo-") as folder, ExitStack() as stack:
        scratch = Home(Path(folder))
        scratch.make_private()
        stack.enter_context(holding(scratch))
        if not options.dry_run:
            observer = stack.enter_context(_real_budget(home, scratch, loaded.settings))
            options = replace(options, observers=(*options.observers, observer))
        config = replace(loaded.settings.config, notes=NotesConfig(None))  # made-up talk gets no note
        loaded = replace(loaded, settings=replace(loaded.settings, config=config))
        options = replace(options, live_settings=False, is_temporary=True, dry_run_agent=ScriptedAgent)
        run_daemon(scratch, loaded, replace(options, input=_ThenTimer(options.input)))


@contextmanager
def _real_budget(home: Home, scratch: Home, settings: Settings) -> Iterator[Observer]:
    """Starts the scratch state from the real mode and spending, and gives an observer that charges the real store too.

    The made-up talk and its cards stay out of the real transcript.
    """
    home.make_private()
    with holding(home), closing(Store(open_store(home))) as store:
        now = datetime.now(UTC)
        Engine(settings, store, now, home).apply(Tick(), now)
        saved = store.saved_state()
        midnight = settings.span_of(settings.day_of(now))[0]
        with closing(Store(open_for_writing(scratch.database))) as copy:
            copy.commit([saved, *(charge for _, charge in store.charges_after(0) if charge.at >= midnight)])

        def forward(effects: Sequence[Effect]) -> None:
            charges = [
                effect for effect in effects if isinstance(effect, Charge) and effect.account is Account.LIVE
            ]
            store.commit(replace(charge, mode=saved.mode, fire_id=0) for charge in charges)

        yield forward
