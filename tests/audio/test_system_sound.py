"""`second_device: system`, against a stand-in for catap."""

import queue
from contextlib import closing
from types import SimpleNamespace

import pytest

from jarvis_fsm.api import checks
from jarvis_fsm.audio import microphone
from jarvis_fsm.audio.microphone import Microphone, devices
from jarvis_fsm.cli import setup
from jarvis_fsm.model.status import InputStatus
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load
from tests.support.install import eventually


def test_what_the_mac_plays_arrives_and_a_failed_tap_ends_so_that_it_is_reopened(mac):
    mac.set(playing=True)
    blocks = queue.SimpleQueue()
    with closing(Microphone("system", blocks.put)) as tap:
        assert (tap.name, tap.rate, set(blocks.get(timeout=30).flat)) == ("system", 48000, {0.5})
        mac.set(tap="failed")
        eventually(lambda: tap._capture.process.poll() is not None)


def test_a_tap_that_gives_nothing_while_nothing_plays_does_not_stall(mac):
    mac.set(tap="idle")
    blocks = queue.SimpleQueue()
    with closing(Microphone("system", blocks.put)):
        assert not blocks.get(timeout=30).any()


def test_doctor_plays_a_sound_and_gives_the_mend_for_zeros_whatever_the_daemon_once_heard(mac, monkeypatch):
    mac.set(tap="refused")
    monkeypatch.setattr(microphone.listen_briefly, "__defaults__", (0.2,))
    status, text = checks.second_input(
        "system", SimpleNamespace(second_input=InputStatus("system", "listening", True))
    )
    assert (status, "System Audio Recording" in text.en) == ("fail", True)


def test_setup_offers_it_and_hears_its_own_sound(mac, jarvis, capsys, monkeypatch):
    monkeypatch.setattr(microphone.listen_briefly, "__defaults__", (30,))
    install_defaults(jarvis.home)
    mac.answer("y\n")
    setup._online_calls(jarvis.home, load(jarvis.home).settings)
    assert "system gives a signal" in capsys.readouterr().out
    assert load(jarvis.home).settings.config.microphone.second_device == "system"
    assert devices()[-1].name == "system"


@pytest.mark.parametrize(
    ("version", "mend"),
    [("14.1.2", "is 14.1.2.*BlackHole"), ("", "14.2.*to monitor"), ("26.0", "Failed to create process tap")],
)
def test_where_there_is_no_tap_the_error_says_what_to_do(mac, version, mend):
    mac.runs(version)
    mac.set(tap="broken")
    with pytest.raises(JarvisError, match=mend):
        Microphone("system", print)
