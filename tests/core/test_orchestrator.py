"""Whatever happens, in whatever order, the orchestrator keeps its promises."""

from datetime import timedelta

import pytest
from freezegun import freeze_time
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.states import BudgetState, Mode
from tests.support.room import START, Room

TALK = [
    *(
        "ジャービス",
        "ジャービス、えーと",
        "ジャービス、さっきの",
        "まとめて",
        "ジャービスって便利",
        "呼んでない",
        "違う",
        "今呼んだよ",
    ),
    *("ジャービス会議モード", "ジャービス待機モード", "ジャービス延長"),
]
IDS = st.integers(1, 8)


class Anything(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.freezer = freeze_time(START)
        self.room = Room(self.freezer.start())
        self.checked = len(self.room.effects)

    def teardown(self):
        try:
            self.room.send(events.Transcribing(None))
            while self.running():
                self.room.finish()
            self.room.wait(days=2)
            while self.running():
                self.room.finish()
            assert self.room.store.open_fires() == []
        finally:
            self.room.store.close()
            self.freezer.stop()

    def running(self):
        return [fire for fire in self.room.store.open_fires() if fire.reservation]

    @rule()
    def call(self):
        self.room.call()

    @rule(text=st.sampled_from(TALK), ago=st.sampled_from([0, 4, 200]), cut=st.booleans())
    def talk(self, text, ago, cut):
        self.room.hear(text, ago=ago, cut=cut)

    @precondition(running)
    @rule(
        tokens=st.sampled_from([0, 900, 9000, 26_000]),
        cause=st.sampled_from([None, Cause.DEADLINE, Cause.LOGGED_OUT]),
    )
    def finish(self, tokens, cause):
        self.room.finish(tokens=tokens, cause=cause)

    @rule(
        event=st.one_of(
            *(
                st.builds(kind, IDS)
                for kind in (events.Retract, events.Undo, events.AnswerThis, events.AnswerLine)
            ),
            st.builds(events.ChooseMode, st.sampled_from(Mode)),
            st.builds(events.ResumeBudget, st.sampled_from([0, 3000])),
            st.builds(
                events.CloseNotice, st.sampled_from(["budget_exhausted", "budget_warning"]), st.booleans()
            ),
        )
    )
    def click(self, event):
        self.room.send(event)

    @rule(
        key=st.sampled_from(["standby.tokens_per_day", "standby.tokens_per_fire"]),
        value=st.sampled_from([1, 2500, 30_000]),
    )
    def reload(self, key, value):
        self.room.set(f"rules.modes.{key}", value)

    @rule(seconds=st.sampled_from([-90_000, -60, 2, 11, 130, 10_300, 90_000]))
    def clock_jumps(self, seconds):
        self.room.sleep(seconds=seconds)

    @precondition(lambda self: not self.running())
    @rule()
    def restart(self):
        room = self.room
        before = room.store.saved_state(), room.fires, room.spent
        room.restart()
        assert (room.store.saved_state(), room.fires, room.spent) == before

    @precondition(running)
    @rule()
    def crash(self):
        (fire,), room = self.running(), self.room
        room.clock.tick(timedelta(seconds=1))
        room.restart()
        assert room.store.fire(fire.id).tokens == fire.reservation.tokens

    @invariant()
    def no_agent_starts_without_a_reservation_inside_the_cap(self):
        room = self.room
        fresh, self.checked = room.effects[self.checked :], len(room.effects)
        for start in (effect for effect in fresh if isinstance(effect, StartAgent)):
            reserved = room.store.fire(start.fire_id).reservation.tokens
            mode, caps = room.mode, room.settings.rules.modes.caps(room.mode)
            today = room.settings.day_of(room.now)
            charges = [
                c for c in room.effects if isinstance(c, Charge) and room.settings.day_of(c.at) == today
            ]
            spent = sum(c.usage.total for c in charges if mode is not Mode.STANDBY or c.mode is mode)
            assert reserved <= caps.tokens_per_fire
            assert spent + reserved <= caps.tokens_per_day + room.budget.saved.extra_tokens
            assert room.budget.state is not BudgetState.EXHAUSTED

    @invariant()
    def one_runs_at_a_time_and_none_runs_or_is_charged_twice(self):
        started = [start.fire_id for start in self.room.started]
        charged = [effect.fire_id for effect in self.room.effects if isinstance(effect, Charge)]
        assert len(self.running()) <= 1
        assert (len(started), len(charged)) == (len(set(started)), len(set(charged)))


TestAnything = pytest.mark.slow(Anything.TestCase)
TestAnything.settings = settings(max_examples=120, stateful_step_count=40)
