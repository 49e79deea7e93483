"""Every row of every table is taken by a real course of events."""

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.machines import budget, fire, listening, microphone, mode, timer
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.states import Mode

ACTS = {
    "meeting": lambda room: room.send(events.ChooseMode(Mode.MEETING)),
    "learning": lambda room: room.send(events.ChooseMode(Mode.LEARNING)),
    "standby": lambda room: room.send(events.ChooseMode(Mode.STANDBY)),
    "pause": lambda room: room.hear("ジャービス、一時停止"),
    "resume": lambda room: room.send(events.Pause(paused=False)),
    "hours": lambda room: room.wait(hours=3),
    "midnight": lambda room: room.wait(hours=14),
    "call": lambda room: room.call(),
    "old-call": lambda room: room.hear("ジャービス、まとめて", ago=121),
    "huge-call": lambda room: room.send(events.Typed("あ" * 9000)),
    "mention": lambda room: room.hear("ジャービスって便利"),
    "name": lambda room: room.hear("ジャービス"),
    "request": lambda room: room.hear("まとめて"),
    "post": lambda room: room.finish(),
    "fail": lambda room: room.finish("", cause=Cause.CONNECTION),
    "spend-80%": lambda room: room.answer(tokens=24_000),
    "small-cap": lambda room: room.set("rules.modes.standby.tokens_per_day", 100),
    "exhaust": lambda room: room.exhaust(),
    "extra": lambda room: room.send(events.ResumeBudget(3000)),
    "talk": lambda room: [room.hear("".join(map(chr, range(0x4E00, 0x5A00)))) for _ in range(2)],
    "minutes": lambda room: room.send(events.WriteMinutes()),
    "timer": lambda room: room.hear("ジャービス、タイマー5分"),
    "cancel": lambda room: room.hear("ジャービス、タイマー止めて"),
    "retract": lambda room: room.send(events.Retract()),
    "undo": lambda room: room.send(events.Undo(room.fire.id)),
}

# machine, source, trigger, destination: how to get there
COURSES = {
    "mode standby choose_meeting meeting": "meeting",
    "mode standby choose_learning learning": "learning",
    "mode meeting choose_standby standby": "meeting standby",
    "mode meeting choose_learning learning": "meeting learning",
    "mode meeting extend meeting": "meeting meeting",
    "mode meeting expire standby": "meeting hours",
    "mode learning choose_standby standby": "learning standby",
    "mode learning choose_meeting meeting": "learning meeting",
    "mode learning extend learning": "learning learning",
    "mode learning expire standby": "learning hours",
    "listening listening pause paused": "pause",
    "listening paused resume listening": "pause resume",
    "budget ok review warning": "spend-80%",
    "budget ok refuse warning": "small-cap call",
    "budget warning review ok": "spend-80% midnight",
    "budget warning refuse exhausted": "exhaust",
    "budget exhausted resume ok": "exhaust meeting",
    "budget exhausted resume warning": "exhaust extra",
    "fire heard pass filtered": "call",
    "fire heard wait awaiting": "name",
    "fire heard ignore ignored": "mention",
    "fire awaiting pass filtered": "name request",
    "fire awaiting ignore ignored": "name hours",
    "fire filtered reserve budget_checked": "call",
    "fire filtered block blocked": "exhaust",
    "fire filtered miss missed": "old-call",
    "fire filtered fail failed": "huge-call",
    "fire budget_checked start running": "call",
    "fire running post posted": "call post",
    "fire running yield filtered": "talk minutes post post",
    "fire filtered reuse posted": "request minutes post minutes",
    "fire running fail failed": "call fail",
    "fire awaiting retract retracted": "name retract",
    "fire filtered retract retracted": "call call retract",
    "fire running retract retracted": "call retract",
    "fire posted retract retracted": "call post retract",
    "fire blocked retract retracted": "exhaust retract",
    "fire failed retract retracted": "call fail retract",
    "fire missed retract retracted": "old-call retract",
    "fire retracted undo posted": "call post retract undo",
    "fire retracted undo blocked": "exhaust retract undo",
    "fire retracted undo failed": "call fail retract undo",
    "fire retracted undo missed": "call call retract undo",
    "fire heard announce posted": "timer hours",
    "timer running tick rung": "timer hours",
    "timer running cancel cancelled": "timer cancel",
    "timer running retract retracted": "timer retract",
    "timer retracted undo running": "timer retract undo",
}

MICROPHONE = {
    ("opening", "open"): "listening",
    ("opening", "lose"): "unavailable",
    ("listening", "flatline"): "no_signal",
    ("listening", "lose"): "unavailable",
    ("no_signal", "sound"): "listening",
    ("no_signal", "lose"): "unavailable",
    ("unavailable", "open"): "listening",
    ("unavailable", "lose"): "unavailable",
    **{(state, "pause"): "paused" for state in ("opening", "listening", "no_signal", "unavailable")},
    ("paused", "resume"): "opening",
}


def test_every_row_has_a_course():
    tables = (mode.TABLE, listening.TABLE, budget.TABLE, fire.TABLE, timer.TABLE)
    rows = [f"{table.name} {row.source} {row.trigger} {row.dest}" for table in tables for row in table.rows]
    assert sorted(rows) == sorted(COURSES)


@pytest.mark.parametrize("row", COURSES)
def test_the_course_takes_its_row_and_logs_it(row, room, monkeypatch):
    taken, real_next = [], Machine.next

    def spy(self, state, trigger, facts):
        dest = real_next(self, state, trigger, facts)
        taken.append(f"{state} {trigger} {dest}")
        return dest

    monkeypatch.setattr(Machine, "next", spy)
    for act in COURSES[row].split():
        ACTS[act](room)
    machine, source, trigger, dest = row.split()
    assert f"{source} {trigger} {dest}" in taken
    assert (source, dest) in room.steps(machine)


@pytest.mark.parametrize("state", microphone.MicrophoneState)
@pytest.mark.parametrize("trigger", microphone.Trigger)
def test_the_microphone_takes_these_steps_and_no_others(state, trigger):
    assert Machine(microphone.TABLE).next(state, trigger, None) == MICROPHONE.get((state, trigger))


def test_an_illegal_event_changes_nothing(room):
    room.hear("ジャービスって便利")
    before = room.fire
    assert "nothing to retract" in room.refusal(events.Retract(before.id))
    assert "not retracted" in room.refusal(events.Undo(before.id))
    assert "no fire 7" in room.refusal(events.Undo(7))
    assert room.fires == [before]
