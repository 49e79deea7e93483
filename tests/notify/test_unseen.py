"""On a Mac, osascript succeeds whether or not its notification is shown."""

import pytest

from jarvis_fsm.cli.notify import try_outlet
from jarvis_fsm.model.text import JarvisError
from tests.support.room import tokyo_settings


@pytest.fixture(autouse=True)
def _osascript(mac):
    mac.program("osascript", "exit 0")


def test_a_person_who_saw_nothing_gets_the_mend(mac):
    mac.answer("y\nn\n")
    try_outlet("desktop", tokyo_settings().config)
    with pytest.raises(JarvisError, match="Allow Script Editor"):
        try_outlet("desktop", tokyo_settings().config)


def test_a_script_is_asked_nothing_and_still_gets_it(capsys):
    try_outlet("desktop", tokyo_settings().config)
    assert "Allow Script Editor" in capsys.readouterr().out
