import asyncio
from contextlib import asynccontextmanager

import pytest

from jarvis_fsm.core.machines.process import TABLE, ProcessState, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.daemon import restarting
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.needs import Need
from tests.support.room import changed, tokyo_settings


class Bench:
    """A restarter of pretend processes, each named by its system prompt, on a loop whose clock the test moves."""

    def __init__(self):
        self.log, self.time = [], 0.0
        self.may_start = asyncio.Event()
        self.may_start.set()
        asyncio.get_running_loop().time = lambda: self.time
        self.restarter = restarting.Restarter(
            Need.AGENT, self.start, changed(tokyo_settings(), "system_prompt", "a")
        )

    @asynccontextmanager
    async def start(self, settings):
        name = settings.system_prompt
        self.log.append(f"start {name}")
        await self.may_start.wait()
        if name == "bad":
            raise JarvisError(Text("no good", "だめ"))
        try:
            yield name
        finally:
            self.log.append(f"end {name}")

    def edit(self, prompt, **options):
        self.restarter.want(changed(tokyo_settings(), "system_prompt", prompt), **options)

    async def after(self, seconds):
        self.time += seconds
        for _ in range(20):
            await asyncio.sleep(0)
        log, self.log = self.log, []
        return log


def on_a_bench(test):
    async def main():
        bench = Bench()
        await bench.restarter.start()
        running = asyncio.create_task(bench.restarter.run())
        assert await bench.after(0) == ["start a"]
        await test(bench)
        running.cancel()

    return lambda: asyncio.run(main())


@on_a_bench
async def test_changes_are_merged_over_a_second_and_a_half(bench):
    bench.edit("b")
    assert await bench.after(1.4) == []
    bench.edit("c")
    assert await bench.after(1.4) == []
    assert bench.restarter.pending == (["system_prompt"], "soon")
    assert await bench.after(0.2) == ["start c", "end a"]
    assert bench.restarter.pending[0] == []


@on_a_bench
async def test_a_change_that_is_taken_back_or_concerns_something_else_restarts_nothing(bench):
    bench.edit("b")
    bench.edit("a")
    bench.restarter.want(
        changed(changed(tokyo_settings(), "system_prompt", "a"), "config.speech.model", "base")
    )
    assert await bench.after(9) == []


@on_a_bench
async def test_a_change_waits_for_the_answer_even_when_asked_for_at_once(bench):
    async with bench.restarter.use() as process:
        bench.edit("b", at_once=True)
        assert await bench.after(9) == []
        assert (process, bench.restarter.state, bench.restarter.pending[1]) == ("a", "busy", "after_use")
    assert await bench.after(0) == ["start b", "end a"]


@on_a_bench
async def test_changes_during_a_start_are_held_and_looked_at_again(bench):
    bench.may_start.clear()
    bench.edit("b", at_once=True)
    assert await bench.after(0) == ["start b"]
    bench.edit("c")
    bench.edit("d")
    assert (await bench.after(9), bench.restarter.pending[1]) == ([], "starting")
    bench.may_start.set()
    assert await bench.after(0) == ["end a", "start d", "end b"]


@on_a_bench
async def test_the_old_one_stays_if_the_new_one_fails(bench):
    bench.edit("bad")
    assert await bench.after(9) == ["start bad"]
    async with bench.restarter.use() as process:
        assert (process, bench.restarter.pending[1], bench.restarter.problem.en) == ("a", "failed", "no good")
    assert await bench.after(9) == []
    bench.edit("bad", at_once=True)
    assert await bench.after(0) == ["start bad"]
    bench.edit("a")
    assert (await bench.after(9), bench.restarter.pending[0], bench.restarter.problem) == ([], [], None)


STEPS = {
    ("stopped", "start"): "starting",
    ("idle", "start"): "starting",
    ("starting", "settle"): "idle",
    ("idle", "use"): "busy",
    ("busy", "release"): "idle",
}


@pytest.mark.parametrize("state", ProcessState)
@pytest.mark.parametrize("trigger", Trigger)
def test_a_process_takes_these_steps_and_no_others(state, trigger):
    assert Machine(TABLE).next(state, trigger, True) == STEPS.get((state, trigger))


def test_a_start_that_leaves_nothing_running_ends_stopped():
    assert Machine(TABLE).next(ProcessState.STARTING, Trigger.SETTLE, False) is ProcessState.STOPPED
