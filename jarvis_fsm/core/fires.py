"""The fires: the open ones in memory, the rest in the history, and the only way to change one."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import FireStepped
from jarvis_fsm.core.machines.fire import TABLE, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.tasks import task_named
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fire import Fire, Step, TaskName
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line, Origin, Utterance
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Naming, Verdict

_ANSWER_THIS = "answer this"
_SAMPLED_FIRES, _SEARCHED_FIRES = 10, 20
CALLED = frozenset(FireState) - {FireState.HEARD, FireState.IGNORED}


def no_such_fire(fire_id: int) -> Text:
    return Text(f"There is no fire {fire_id}.", f"発火 {fire_id} はありません。")


class Fires:
    def __init__(self, context: Context, mode: CurrentMode, last_id: int) -> None:
        self._context, self._mode = context, mode
        self._machine = Machine(TABLE)
        self.last_id = last_id
        # The open fires, and those changed by the current event, which the history does not show yet.
        self._held = {fire.id: fire for fire in context.history.open_fires()}

    def release_settled(self) -> None:
        self._held = {fire.id: fire for fire in self.open()}

    def open(self, state: FireState | None = None) -> list[Fire]:
        """Oldest first."""
        return [fire for _, fire in sorted(self._held.items()) if fire.open and state in (None, fire.state)]

    def get(self, fire_id: int) -> Fire | None:
        return self._held.get(fire_id) or self._context.history.fire(fire_id)

    def require(self, fire_id: int) -> Fire | None:
        """`get`, refusing the request when there is no such fire."""
        fire = self.get(fire_id) if 0 < fire_id <= self.last_id else None
        if fire is None or fire.forgotten:
            self._context.refuse(no_such_fire(fire_id), ErrorCode.NOT_FOUND)
            return None
        return fire

    def latest(self, states: Collection[FireState], limit: int) -> list[Fire]:
        """Newest first, without the forgotten ones."""
        stored = self._context.history.latest_fires(states, limit + len(self._held))
        fires = {fire.id: fire for fire in stored} | self._held
        newest = (fire for _, fire in sorted(fires.items(), reverse=True))
        return [fire for fire in newest if fire.state in states and not fire.forgotten][:limit]

    def before(self, states: Collection[FireState], at: datetime, limit: int) -> list[Fire]:
        """Those spoken up to `at`, the last spoken first, without the forgotten ones."""
        stored = self._context.history.fires_before(states, at, limit + len(self._held))
        fires = ({fire.id: fire for fire in stored} | self._held).values()
        wanted = (
            fire for fire in fires if fire.state in states and fire.spoken_at <= at and not fire.forgotten
        )
        return sorted(wanted, key=lambda fire: (fire.spoken_at, fire.id), reverse=True)[:limit]

    def since(self, states: Collection[FireState], start: datetime) -> list[Fire]:
        stored = self._context.history.fires_between(start, self._context.now + timedelta(seconds=1))
        return [
            fire
            for fire in ({fire.id: fire for fire in stored} | self._held).values()
            if fire.state in states
        ]

    def typical_tokens(self, otherwise: int) -> int:
        """The mean cost of the agent's latest answers. Minutes, and whatever else took many runs, are not typical."""
        posted = self.latest({FireState.POSTED}, _SEARCHED_FIRES)
        own = (fire for fire in posted if fire.account is self._context.account and fire.tokens)
        costs = [fire.tokens for fire in own if fire.rounds == 1 and not task_named(fire.task).in_background]
        sample = costs[:_SAMPLED_FIRES]
        return max(1, sum(sample) // len(sample) if sample else otherwise)

    def remembered(self) -> list[Fire]:
        fires = {fire.id: fire for fire in self._context.history.remembered_fires()} | self._held
        return [fire for fire in fires.values() if not fire.forgotten]

    def on(self, day: date) -> list[Fire]:
        """Oldest first."""
        stored = self._context.history.fires_between(*self._context.settings.span_of(day))
        return [held for fire in stored if not (held := self._held.get(fire.id, fire)).forgotten]

    def hear(self, utterance: Utterance, verdict: Verdict, line_id: int | None) -> Fire:
        """A new fire, which is stored by its first step."""
        now = self._context.now
        self.last_id += 1
        return Fire(
            id=self.last_id,
            state=TABLE.initial,
            trace=(Step(now, TABLE.initial, utterance.source),),
            account=self._context.account,
            mode=self._mode.state,
            text=utterance.text,
            request=verdict.request,
            rule=str(verdict.rule),
            reason=verdict.reason,
            spoken_at=utterance.start,
            spoken_until=utterance.end,
            lag=now - utterance.end if utterance.origin is Origin.RECORDING else timedelta(),
            lead=verdict.lead,
            naming=verdict.naming,
            line_id=line_id,
            speaker=utterance.speaker,
        )

    def again(self, fire: Fire) -> Fire:
        """A new fire that asks what `fire` did, on a person's say-so."""
        missed = fire.state is FireState.IGNORED and not fire.request
        request = fire.request or fire.text
        return replace(
            self._requested(fire.text, request, fire.line_id, fire.naming),
            lead=fire.lead,
            parent_id=fire.id,
            retry_of=fire.id,
            task=fire.task,
            about=fire.about,
            reported_miss=missed,
        )

    def for_line(self, line: Line) -> Fire:
        """The same for a line in which no name was found."""
        text = line.utterance.text
        return replace(
            self._requested(text, text, line.id, self._context.judge.guess_name(text)), reported_miss=True
        )

    def for_task(self, task: TaskName, about: TimeSpan | None) -> Fire:
        """A new fire with no words behind it."""
        title = task_named(task).title[self._context.settings.config.language]
        return replace(self._requested(title, title, None, None), task=task, about=about)

    def _requested(self, text: str, request: str, line_id: int | None, naming: Naming | None) -> Fire:
        now = self._context.now
        reason = Text("A person asked for this to be answered.", "回答するよう指示されました。")
        self.last_id += 1
        return Fire(
            id=self.last_id,
            state=TABLE.initial,
            trace=(Step(now, TABLE.initial, _ANSWER_THIS),),
            account=self._context.account,
            mode=self._mode.state,
            text=text,
            request=request,
            rule=_ANSWER_THIS,
            reason=reason,
            spoken_at=now,
            spoken_until=now,
            naming=naming and replace(naming, lesson=""),
            line_id=line_id,
            by_request=True,
        )

    def can(self, fire: Fire, trigger: Trigger) -> bool:
        return self._machine.next(fire.state, trigger, fire) is not None

    def step(self, fire: Fire, trigger: Trigger, reason: str) -> Fire:
        dest = self._machine.next(fire.state, trigger, fire)
        if dest is None:
            raise AssertionError(f"fire {fire.id} cannot {trigger} while {fire.state}")
        self._context.log_transition(TABLE.name, fire.state, dest, reason, id=fire.id)
        wait = fire.wait if dest is FireState.AWAITING else None
        trace = (*fire.trace, Step(self._context.now, dest, reason))
        stepped = self.save(replace(fire, state=dest, wait=wait, trace=trace))
        self._context.emit(FireStepped(stepped, fire.state))
        return stepped

    def save(self, fire: Fire) -> Fire:
        fire = fire.without_words() if fire.forgotten else fire  # its run may end after it was forgotten
        self._held[fire.id] = fire
        self._context.emit(fire)
        return fire
