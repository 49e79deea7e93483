"""Recordings dropped on a real daemon, heard by real Whisper."""

import os
from contextlib import suppress

import psutil
import pytest

from jarvis_fsm import Jarvis
from jarvis_fsm.speech import WORKER_MODULE
from tests.audio.test_decoding import encode
from tests.support.install import eventually
from tests.support.uploading import dismiss, drop, finished, imports

pytestmark = pytest.mark.real


@pytest.fixture
def daemon(jarvis, default_model):
    jarvis.use_shared_models()
    return jarvis.start("--dry-run")


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def family_once_whisper_runs(daemon):
    def probe():
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(daemon.process.pid).children(recursive=True)
            workers = [one for one in family if WORKER_MODULE in one.cmdline()]
            return workers and (workers[0], workers[0].parent(), *workers[0].parent().children())

    return eventually(probe, 120)


def test_a_dropped_recording_is_the_meeting_that_importing_it_gives(jarvis, daemon, tmp_path):
    path = encode(tmp_path / "2026-05-05_1000_定例.m4a", "aac")  # its index is at its end
    client, shares = Jarvis(jarvis.home), set()
    dropped = drop(jarvis, path.name, path.read_bytes())

    def is_over():
        entry = imports(jarvis)[dropped]
        shares.add(entry["share"])
        return entry["state"] in ("done", "failed")

    eventually(is_over, 180)
    entry = imports(jarvis)[dropped]
    assert (entry["state"], entry["problem"]) == ("done", None)
    assert any(0 < share < 1 for share in shares)
    again = drop(jarvis, "copy.m4a", path.read_bytes())
    assert imports(jarvis)[again]["meeting"] == entry["meeting"]

    def whole(meeting):
        return (
            meeting.start,
            meeting.title,
            meeting.source,
            meeting.speakers,
            client.transcript("last", "srt"),
        )

    from_the_page = whole(client.meeting(entry["meeting"]))
    assert from_the_page[-1].count("予定") == 3
    client.forget_meeting(entry["meeting"])
    jarvis("import", path)
    assert whole(client.meeting("last")) == from_the_page


@pytest.mark.parametrize("ending", ["dismiss", "stop", "kill", "crash"])
def test_however_an_import_is_ended_it_leaves_no_process_and_no_meeting(jarvis, daemon, tmp_path, ending):
    path = encode(tmp_path / "long.wav", "pcm_s16le", rate=16_000, starts=range(0, 600, 30))
    dropped = drop(jarvis, path.name, path.read_bytes())
    _, reader, *_ = family = family_once_whisper_runs(daemon)
    assert [os.getpriority(os.PRIO_PROCESS, one.pid) for one in family] == [19] * len(family)
    jarvis.say("まだ聞いています")
    if ending == "dismiss":
        assert dismiss(jarvis, dropped)["imports"] == []
    elif ending == "crash":
        reader.kill()
        assert "broke off" in finished(jarvis, dropped)["problem"]["en"]
    else:
        getattr(daemon, ending)()
    eventually(lambda: not any(map(is_running, family)), 10)
    assert Jarvis(jarvis.home).meetings() == []
