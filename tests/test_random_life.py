"""Whatever happens in whatever order, no line is lost or doubled, no call is asked twice, nothing forgotten returns,
and spending equals the ledger. `make test-long` tries many more lives.
"""

import json
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.system.home import Home
from tests.support.life import KEEP_DAYS, OWN_CONFIG, TAG, Life, Said
from tests.support.room import START

EXAMPLES_FOR_A_LIFE = 20  # a life takes as long as so many ordinary examples
STEPS = 40

PAUSES = st.sampled_from([timedelta(seconds=seconds) for seconds in (1, 20, 200, 1200, 4 * 3600)])
ABSENCES = st.sampled_from([timedelta(days) for days in (1, 3, 20, KEEP_DAYS)])
CLOCK_ERRORS = st.sampled_from([timedelta(days) for days in (-400, -1, 10, KEEP_DAYS + 1, 400)])
DAMAGED_CONFIGS = (
    st.none() | st.just("agent: [") | st.integers(0, len(OWN_CONFIG) - 2).map(lambda n: OWN_CONFIG[:n])
)


class RandomLife(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        clock.move_to(START)
        self.clock, self.folder = clock, tempfile.TemporaryDirectory()
        self.life = Life(Home(Path(self.folder.name)))
        self.last_heard = None

    def teardown(self):
        self.life.store.close()
        self.folder.cleanup()

    def hear(self, words, ago=timedelta()):
        life = self.life
        self.clock.tick(timedelta(seconds=2))
        tag, at = life.new_tag(), life.now - ago
        life.said[tag] = Said(at, at)
        self.last_heard = tag, events.Heard(Utterance(words.format(tag), at, at, "room"))
        life.send(self.last_heard[1])

    @rule(lines=st.sampled_from([1, 5]), ago=st.just(timedelta()) | PAUSES)
    def talk(self, lines, ago):
        for _ in range(lines):
            self.hear("納期は {} です", ago)

    @rule(words=st.sampled_from(["{} の納期を教えて", "{} も入れて会議をまとめて", "{} の議事録を作って"]))
    def call(self, words):
        self.hear("ジャービス、" + words)

    @precondition(lambda self: self.last_heard and self.last_heard[0] in self.life.said)
    @rule()
    def read_the_last_line_again(self):
        self.clock.tick(timedelta(seconds=1))
        if self.last_heard[0] in self.stored_tags():
            self.life.send(self.last_heard[1])

    @precondition(lambda self: self.life.running)
    @rule(tokens=st.sampled_from([1000, 14_000]), cause=st.sampled_from([None, None, Cause.CRASHED]))
    def answer(self, tokens, cause):
        self.life.answer(tokens, cause)

    @rule()
    def retract(self):
        self.life.send(events.Heard(Utterance("呼んでないよ", self.life.now, self.life.now, "room")))

    @rule(mode=st.sampled_from(Mode))
    def choose_mode(self, mode):
        self.life.send(events.ChooseMode(mode))

    @rule(ago=PAUSES | st.just(timedelta(days=400)), is_cut_short=st.booleans())
    def bring_in(self, ago, is_cut_short):
        life = self.life
        times = {life.new_tag(): life.now - ago - timedelta(seconds=left) for left in (3, 2, 1)}
        talk = tuple(
            Utterance(f"納期は {tag} です", at, at, "file", Origin.RECORDING) for tag, at in times.items()
        )
        digest = str(life.store.meetings.last_id())
        life.send(events.ImportMeeting(talk, talk[0].start, "file", digest, first_batch=1))
        if is_cut_short:
            life.crash_and_restart()
            return
        track = life.store.meetings.last_id()
        life.send(events.ImportMore(track, talk[1:], is_last=True))
        life.said |= {tag: Said(at, life.now, track) for tag, at in times.items()}

    @rule(back=PAUSES, length=PAUSES)
    def forget(self, back, length):
        start = self.life.now - back
        end = start + length
        self.life.forget(events.Forget(start, end), lambda said: start <= said.spoken_at < end)

    @precondition(lambda self: self.life.store.meetings.all())
    @rule(data=st.data())
    def forget_a_meeting(self, data):
        meeting = data.draw(st.sampled_from(self.life.store.meetings.all()))
        span = meeting.span
        self.life.forget(
            events.ForgetMeeting(meeting.id),
            lambda said: said.track == span.track and span.start <= said.spoken_at < span.end,
        )

    @rule()
    def forget_what_has_expired(self):
        self.life.send(events.ForgetExpired())

    @rule(time=PAUSES | ABSENCES)
    def sleep(self, time):
        self.clock.tick(time)
        self.life.send(events.Tick())

    @rule(error=CLOCK_ERRORS, restarts=st.booleans())
    def have_a_wrong_clock_for_a_moment(self, error, restarts):
        for step in (error, timedelta(seconds=3), -error):
            self.clock.tick(step)
            self.life.crash_and_restart() if restarts else self.life.send(events.Tick())

    @rule(text=DAMAGED_CONFIGS | st.just(OWN_CONFIG), restarts=st.booleans())
    def damage_or_mend_the_config(self, text, restarts):
        config = self.life.config
        config.unlink(missing_ok=True) if text is None else config.write_text(text)
        self.life.crash_and_restart() if restarts else self.life.reload()

    @rule()
    def restart(self):
        self.life.crash_and_restart()

    def stored_tags(self):
        lines = self.life.store.lines_between(LONG_AGO, FAR_AHEAD)
        return Counter(tag for line in lines for tag in TAG.findall(line.utterance.text))

    @invariant()
    def no_line_is_lost_or_doubled(self):
        life, stored = self.life, self.stored_tags()
        unexpired = {
            tag for tag, said in life.said.items() if life.now - said.kept_from <= timedelta(KEEP_DAYS)
        }
        assert unexpired <= set(stored) <= set(life.said)
        assert set(stored.values()) <= {1}
        exported = "".join(path.read_text("utf-8") for path in life.home.data.glob("transcripts/*.jsonl"))
        assert Counter(TAG.findall(exported)) == stored

    @invariant()
    def no_call_is_asked_twice(self):
        fires = (self.life.store.fire(start.fire_id) for start in self.life.started if start.shown)
        assert set(Counter(fire.line_id for fire in fires).values()) <= {1}

    @invariant()
    def nothing_forgotten_returns(self):
        life = self.life
        for path in filter(Path.is_file, life.home.data.rglob("*")):
            assert life.forgotten.isdisjoint(TAG.findall(path.read_bytes().decode("latin-1"))), path.name
        assert life.forgotten.isdisjoint(TAG.findall("".join(life.prompts)))

    @invariant()
    def spending_equals_the_ledger(self):
        life, orchestrator = self.life, self.life.engine.orchestrator
        charges = [charge for _, charge in life.store.charges_after(0)]
        assert sum(charge.usage.total for charge in charges if not charge.usage.estimated) == life.paid
        total = sum(charge.usage.total for charge in charges)
        assert sum(fire.tokens for fire in life.store.fires_between(LONG_AGO, FAR_AHEAD)) == total
        today = orchestrator.settings.span_of(orchestrator.settings.day_of(life.now))
        assert orchestrator.budgets[Account.LIVE].standing(Mode.MEETING).spent == sum(
            charge.usage.total for charge in charges if today[0] <= charge.at < today[1]
        )
        ledger = life.home.data / "tokens.jsonl"
        assert len([*map(json.loads, ledger.read_text().splitlines())] if ledger.exists() else []) == len(
            charges
        )

    @invariant()
    def talk_goes_where_it_always_went(self):
        assert self.life.engine.orchestrator.settings.config.agent.command == ("local-model",)


def test_any_life_keeps_the_promises(frozen):
    lives = settings.default.max_examples // EXAMPLES_FOR_A_LIFE
    run_state_machine_as_test(
        lambda: RandomLife(frozen), settings=settings(max_examples=lives, stateful_step_count=STEPS)
    )
