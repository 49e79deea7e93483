"""Judging each utterance, putting it in the transcript, and acting on the verdict."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile

from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import ArrivedExpired, JobAsked
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.listening.calls import Calls
from jarvis_fsm.core.listening.echoes import Echoes
from jarvis_fsm.core.listening.retracting import Retracting
from jarvis_fsm.core.machines.listening import TABLE, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.meetings.changing import with_given_name
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.ledger import SavedState
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import ListeningState, Mode
from jarvis_fsm.model.talk import TYPED, Line, Origin, Utterance
from jarvis_fsm.model.text import Text, without_controls
from jarvis_fsm.model.verdict import ORDERS, Command, Kind, Retraction, Verdict

_SEARCHED_LINES = 10


class Listening:
    def __init__(
        self,
        context: Context,
        fires: Fires,
        calls: Calls,
        answering: Answering,
        retracting: Retracting,
        choose_mode: Callable[[Mode | None, str], None],
        saved: SavedState,
    ) -> None:
        self._context, self._fires, self._calls = context, fires, calls
        self._answering, self._retracting, self._choose_mode = answering, retracting, choose_mode
        self.echoes = Echoes(context)
        self.last_line_id = saved.last_line_id
        self.paused_at, self.resumed_at = saved.paused_at, saved.resumed_at
        self._machine = Machine(TABLE)
        self._state = ListeningState.PAUSED if saved.paused else ListeningState.LISTENING

    @property
    def paused(self) -> bool:
        return self._state is ListeningState.PAUSED

    def pause(self, paused: bool, reason: str) -> None:
        if dest := self._machine.next(self._state, Trigger.PAUSE if paused else Trigger.RESUME, None):
            self._context.log_transition(TABLE.name, self._state, dest, reason)
            self._state = dest
            now = self._context.now
            self.paused_at, self.resumed_at = (now, None) if paused else (self.paused_at, now)

    def hear(self, utterance: Utterance) -> None:
        from jarvis_fsm.hearing.mending import mended  # slow to import

        utterance = with_given_name(self._context, utterance.printable())
        if self.echoes.is_stored_already(utterance):
            return
        if (said := self.echoes.without_own_voice(mended(self._context.judge, utterance))) is None:
            return
        unmended = (
            "" if utterance.origin is Origin.MICROPHONE or said.text == utterance.text else utterance.text
        )
        utterance, verdict = said, weigh(self._context.judge, said.text, said.opinions)
        if self.echoes.was_on_other_input(utterance, verdict):
            return
        if verdict.noise:
            self._log(utterance, verdict)
            return
        awaiting = self._fire_to_join(utterance, verdict)
        if awaiting:
            cut = awaiting.wait is not None and awaiting.wait.cut
            verdict = self._context.judge.carry_on(awaiting.request, utterance.text, cut=cut)
        self._log(utterance, verdict)
        if verdict.retraction is Retraction.WRONG:
            self._calls.drop_bare_name(utterance)
        self.last_line_id += 1
        fire = awaiting
        if awaiting and verdict.kind is not Kind.RETRACT:
            self._calls.carry_on(awaiting, utterance, verdict)
        elif verdict.naming and verdict.kind not in ORDERS:
            fire = self._calls.begin(utterance, verdict, self.last_line_id)
        line = Line(self.last_line_id, utterance, verdict.kind, str(verdict.rule), fire.id if fire else None)
        self._context.emit(replace(line, arrived_at=self._context.now, unmended=unmended))
        if utterance.start < self._context.settings.kept_since(self._context.now):
            self._context.emit(ArrivedExpired())
        self._obey(utterance, verdict)

    def read(self, text: str, about: TimeSpan | None = None) -> None:
        """Typed words are meant for Jarvis whatever their form, so only a command or a retraction is not a request."""
        now, text = self._context.now, without_controls(text)
        utterance = Utterance(text, now, now, source=TYPED)
        verdict = self._context.judge.typed(text)
        self._log(utterance, verdict)
        self.last_line_id += 1
        fire = None
        if verdict.kind is Kind.FIRE:
            fire = replace(
                self._fires.hear(utterance, verdict, self.last_line_id), by_request=True, about=about
            )
            self._answering.accept(fire)
        self._context.emit(
            Line(self.last_line_id, utterance, verdict.kind, str(verdict.rule), fire.id if fire else None)
        )
        self._obey(utterance, verdict)

    def record(self, utterances: Iterable[Utterance], track: int) -> None:
        """Store imported talk, with no judgement."""
        vocabulary = self._context.judge.vocabulary
        for said in map(Utterance.printable, utterances):
            utterance = replace(said, text=vocabulary.mend(said.text))
            self.last_line_id += 1
            self._context.emit(Line(self.last_line_id, utterance, Kind.IGNORE, "imported", track=track))

    def mark_gap(self, start: datetime, end: datetime, source: str) -> None:
        """Speech that was never transcribed leaves a line, so that neither a reader nor the agent takes the talk as whole."""
        seconds = round((end - start).total_seconds())
        text = Text(f"[{seconds} s of speech lost]", f"[{seconds}秒分の発話を聞き逃しました]")[
            self._context.settings.config.language
        ]
        self.last_line_id += 1
        self._context.emit(
            Line(
                self.last_line_id, Utterance(text, start, end, source, Origin.MICROPHONE), Kind.IGNORE, "gap"
            )
        )

    def _fire_to_join(self, utterance: Utterance, verdict: Verdict) -> Fire | None:
        """The awaiting fire, if this utterance carries it on. Anything else from its caller but a retraction ends its wait."""
        fire = self._calls.awaiting_words_of(utterance)
        if fire is None or (verdict.kind is Kind.IGNORE and verdict.naming is None):
            return fire
        if verdict.kind is not Kind.RETRACT:
            self._calls.stop_waiting(fire)
        return None

    def _obey(self, utterance: Utterance, verdict: Verdict) -> None:
        if verdict.kind is Kind.RETRACT:
            self._retracting.by_voice(utterance, verdict)
        elif not self._context.is_live(utterance.end):
            return  # a command in an old transcript was meant for that day, and not for this one
        elif verdict.kind is Kind.MODE or verdict.command is Command.EXTEND:
            self._choose_mode(verdict.mode, "voice")
        elif verdict.command is Command.PAUSE:
            self.pause(True, "voice")
        elif verdict.command is Command.JOB:
            self._context.log("job_asked", job=verdict.request)
            self._context.emit(JobAsked(verdict.request))
        elif verdict.command is Command.CALLED:
            self._answer_last_ignored(utterance, named=verdict.naming is not None)

    def _answer_last_ignored(self, utterance: Utterance, *, named: bool) -> None:
        """「今呼んだよ」 is said of taxis too, so with no name it needs a line that had something like one."""
        context = self._context
        since = utterance.start - timedelta(seconds=context.rules.commands.called_window_seconds)
        recent = takewhile(
            lambda line: line.utterance.end >= since,
            context.history.lines_before(utterance.start, _SEARCHED_LINES, track=ROOM),
        )
        lines = list(takewhile(lambda line: line.verdict in (Kind.IGNORE, Kind.AWAIT), recent))
        suspects = [line for line in lines if line.fire_id or context.judge.guess_name(line.utterance.text)]
        for line in (suspects or (lines if named else []))[:1]:
            self._answering.answer_line(line)

    def _log(self, utterance: Utterance, verdict: Verdict) -> None:
        self._context.log(
            "utterance",
            text=utterance.text,
            verdict=verdict.kind.value,
            rule=str(verdict.rule),
            **({"mode": verdict.mode.value} if verdict.mode else {}),
            source=utterance.source,
            spoken_at=self._context.settings.stamp(utterance.start),
        )
