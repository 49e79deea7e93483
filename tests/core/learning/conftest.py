import pytest

from jarvis_fsm.core import events
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load


@pytest.fixture
def home(room, jarvis):
    """The room, on a real home whose files it reads again with `room.reload()`."""
    install_defaults(jarvis.home)
    jarvis.configure(persona=str(jarvis.write("config/dna.md", "私は社長です。")), timezone="Asia/Tokyo")
    room.home, room.settings = jarvis.home, load(jarvis.home).settings
    room.restart()

    def reload():
        room.settings = load(jarvis.home).settings
        room.send(events.SettingsChanged(room.settings))

    room.reload = reload
    return jarvis.home
