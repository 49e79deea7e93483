"""The microphone's listener, on a Mac's PortAudio as a stand-in has it."""

import asyncio
import runpy
from dataclasses import replace
from unittest.mock import Mock

import pytest

from jarvis_fsm.audio import microphone
from jarvis_fsm.core.events import Pause
from jarvis_fsm.daemon.inputs.idle import IdlePause
from jarvis_fsm.daemon.inputs.microphone import _Listener
from jarvis_fsm.daemon.status_board import StatusBoard
from jarvis_fsm.model.status import DEFAULT_INPUT, IDLE
from tests.support.room import tokyo_settings

BUILT_IN = "MacBook Microphone"


def sink_with(**changes):
    settings, board = tokyo_settings(), StatusBoard(Mock(), lambda: None)
    config = replace(settings.config, microphone=replace(settings.config.microphone, **changes))
    return Mock(
        settings=replace(settings, config=config),
        paused=False,
        board=board,
        alert=board.alert,
        report=board.report,
    )


def listen(*steps):
    """Each step is called with the status board until it gives something true. Returns the board."""
    sink = sink_with(recheck_seconds=0.05, no_signal_seconds=0.1)

    async def run():
        listening = asyncio.create_task(_Listener(sink, Mock(loaded=True), Mock()).capture())
        async with asyncio.timeout(30):
            for step in steps:
                while not (sink.board.input and step(sink.board)):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        listening.cancel()

    asyncio.run(run())
    return sink.board


def hears(name):
    return lambda board: (
        (board.input.name, board.input.state, board.input.signal) == (name, "listening", True)
    )


def test_a_new_default_is_followed_and_named(mac):
    board = listen(hears(BUILT_IN), lambda _: not mac.set(default="AirPods"), hears("AirPods"))
    assert f"from {BUILT_IN} to AirPods" in board.alerts[DEFAULT_INPUT].en
    assert not board.cannot_hear


def test_a_silent_input_is_named_as_the_cause_of_deafness_and_opened_afresh(mac):
    mac.set(inputs={BUILT_IN: 0})
    board = listen(
        lambda board: board.why_deaf and board.why_deaf.en.startswith(f"{BUILT_IN}: "),
        lambda _: not mac.set(inputs={BUILT_IN: 0.001}),
        hears(BUILT_IN),
    )
    assert board.alerts == {}


def test_on_a_mac_the_mend_for_silence_names_the_lid(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    assert "lid" in runpy.run_path(microphone.__file__)["NO_SIGNAL"].en


@pytest.mark.parametrize(("minutes", "pauses"), [(30, [Pause(True, "idle")]), (None, [])])
def test_jarvis_pauses_only_if_asked_and_after_that_long_with_no_speech(frozen, minutes, pauses):
    sink = sink_with(pause_when_idle_minutes=minutes)
    idle = IdlePause(sink)
    frozen.tick(60 * 60)
    idle.look(is_open=False)
    frozen.tick(29 * 60)
    idle.note_speech()
    frozen.tick(29 * 60)
    idle.look(is_open=True)
    sink.submit.assert_not_called()
    frozen.tick(60)
    idle.look(is_open=True)
    assert [call.args[0] for call in sink.submit.call_args_list] == pauses
    assert (IDLE in sink.board.alerts) is bool(pauses)
    idle.look(is_open=True)  # it has been resumed, and the count starts again
    assert (sink.submit.call_count, sink.board.alerts) == (len(pauses), {})
