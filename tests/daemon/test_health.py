import os

import psutil
import pytest

from jarvis_fsm.daemon.health import other_whispers


@pytest.mark.parametrize("error", [SystemError(), PermissionError(), psutil.AccessDenied()])
def test_a_process_that_cannot_be_read_is_skipped(monkeypatch, error):
    def cmdline(process):
        if process.pid != os.getppid():
            raise error
        return ["whisper-cli"]

    monkeypatch.setattr(psutil.Process, "cmdline", cmdline)
    assert other_whispers() == [os.getppid()]
