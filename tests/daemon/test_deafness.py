import asyncio
from types import SimpleNamespace

import pytest

from jarvis_fsm.daemon import health
from jarvis_fsm.daemon.status_board import StatusBoard
from jarvis_fsm.model.status import DEAFNESS, LOGIN
from jarvis_fsm.model.text import Text
from jarvis_fsm.web.feed import Feed

CAUSE = Text("It is gone. Put it back.", "ありません。戻してください。")


class WatchedHub:
    """The part of the hub that `watch_hearing` looks at, round a real board."""

    settings = SimpleNamespace(config=SimpleNamespace(notify=SimpleNamespace(deaf_seconds=0)))

    def __init__(self):
        self.board, self.sent = StatusBoard(Feed(), lambda: None), []
        self.notifier = SimpleNamespace(send=lambda text, *_: self.sent.append(text))

    @property
    def is_deaf(self):
        return self.board.cannot_hear


@pytest.mark.parametrize("topic", [*DEAFNESS, LOGIN])
def test_each_spell_of_deafness_sends_its_own_cause_once(topic, monkeypatch):
    monkeypatch.setattr(health, "_LOOK_SECONDS", 0)
    hub = WatchedHub()

    async def two_spells():
        watch = asyncio.create_task(health.watch_hearing(hub))
        for text in (CAUSE, None, CAUSE):
            hub.board.alert(topic, text)
            for _ in range(5):
                await asyncio.sleep(0)
        watch.cancel()

    asyncio.run(two_spells())
    spells = 2 if topic in DEAFNESS else 0
    assert [text.en for text in hub.sent] == [f"Jarvis cannot hear. {CAUSE.en}"] * spells
