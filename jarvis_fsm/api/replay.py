"""Running a transcript or a recording in virtual time, on scratch state, as a dry run."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from jarvis_fsm.agents.dry_run import DryRunAgent
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import Effect, StartAgent
from jarvis_fsm.model.answer import Outcome
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.store.database import open_scratch
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.files import is_audio, read_entries


def end_of_run(start: StartAgent, outcome: Outcome) -> events.AgentFinished:
    """The event that ends a run which no real agent made."""
    return events.AgentFinished(start.fire_id, outcome, start.run)


class VirtualRun:
    """An engine with a clock of its own, which stops at every deadline, and an agent that answers at once."""

    def __init__(self, settings: Settings, store: Store, now: datetime, home: Home | None = None) -> None:
        self.engine = Engine(settings, store, now, home)
        self.now = now

    def send(self, event: events.Event) -> Iterator[Effect]:
        effects = self.engine.apply(event, self.now)
        yield from effects
        for effect in effects:
            if isinstance(effect, StartAgent):
                outcome = DryRunAgent(self.engine.orchestrator.settings).outcome
                yield from self.send(end_of_run(effect, outcome))

    def advance(self, until: datetime) -> Iterator[Effect]:
        while (due := self.engine.orchestrator.next_deadline()) < until:
            self.now = max(self.now, due)
            yield from self.send(events.Tick())
        self.now = max(self.now, until)

    def hear(self, utterance: Utterance) -> Iterator[Effect]:
        yield from self.advance(utterance.start)
        yield from self.send(events.Transcribing(utterance.start))
        yield from self.advance(utterance.end)
        yield from self.send(events.Heard(utterance))
        yield from self.send(events.Transcribing(None))

    def settle(self) -> Iterator[Effect]:
        """Let time run on until no fire is open, and no further."""
        while self.engine.orchestrator.fires.open():
            self.now = max(self.now, self.engine.orchestrator.next_deadline())
            yield from self.send(events.Tick())


def replay(utterances: Iterable[Utterance], settings: Settings) -> Iterator[Effect]:
    with closing(Store(open_scratch())) as store:
        run = None
        for utterance in utterances:
            if run is None:
                run = VirtualRun(settings, store, utterance.start)
                yield from run.send(events.Started(Account.DRY_RUN))
            yield from run.hear(utterance)
        if run:
            yield from run.settle()


def replay_files(paths: Sequence[Path], settings: Settings) -> Iterator[tuple[Path, Iterator[Effect]]]:
    """Each file with the effects of replaying it. Recordings are all checked first, and share one Whisper worker."""
    now = datetime.now(UTC).replace(microsecond=0)
    audio = [path for path in paths if is_audio(path)]
    with ExitStack() as stack:
        if audio:
            from jarvis_fsm.audio.recording import Recording
            from jarvis_fsm.speech.chooser import CHOOSER
            from jarvis_fsm.speech.utterances import transcribe
            from jarvis_fsm.speech.whisper import Whisper

            recordings = {path: Recording(path) for path in audio}
            whisper = stack.enter_context(closing(Whisper(CHOOSER.for_listening(settings))))
            whisper.start()
        for path in paths:
            if path in audio:
                yield path, replay(transcribe(recordings[path], whisper, settings, now), settings)
            else:
                yield path, replay(_dated(read_entries(path, settings.zone), path.name, now), settings)


def _dated(entries: Iterable[Entry], source: str, now: datetime) -> Iterator[Utterance]:
    """The entries as utterances. One with no time is put at the end of the line before, or at the file's first time."""
    entries = [entry.dated(now) for entry in entries]
    now = next((entry.start for entry in entries if entry.start), now)
    for entry in entries:
        utterance = entry.utterance(now, source, Origin.RECORDING)
        now = utterance.end
        yield utterance
