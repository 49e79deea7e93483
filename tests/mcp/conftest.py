import asyncio
import json

import pytest
from freezegun import freeze_time

from jarvis_fsm import Jarvis
from jarvis_fsm.mcp.pages import NOTICE
from jarvis_fsm.mcp.server import Server
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.room import START


class Caller:
    """Calls tools in this process, and checks what must hold for every reply."""

    def __init__(self, home):
        self.server = Server(Jarvis(home))

    def text(self, tool, **arguments):
        result = asyncio.run(self.server.call_tool(tool, arguments))
        (content,) = result.content
        assert (len(content.text.encode()) < 10_000, result.structured_content) == (True, None)
        return content.text

    def __call__(self, tool, **arguments):
        reply = json.loads(self.text(tool, **arguments))
        assert reply["notice"] == NOTICE
        return reply

    def pages(self, tool, **arguments):
        yield (page := self(tool, **arguments))
        while page["next_cursor"]:
            yield (page := self(tool, **arguments | {"cursor": page["next_cursor"]}))

    def all(self, tool, name, **arguments):
        return [entry for page in self.pages(tool, **arguments) for entry in page[name]]


@pytest.fixture
def frozen():
    """The fields keep the real `date` and `datetime`, since msgspec refuses freezegun's."""
    with freeze_time(START, ignore=["jarvis_fsm.api.fields"]) as clock:
        yield clock


@pytest.fixture
def call(room, jarvis):
    """The tools, on a home whose store is the room's."""
    jarvis.configure(timezone="Asia/Tokyo")
    Jarvis(jarvis.home).state()  # sets the home up, so that its settings are cached
    room.store.close()
    room.store = Store(open_for_writing(jarvis.home.database))
    room.restart()
    return Caller(jarvis.home)
