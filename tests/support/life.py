"""The real engine, store, files and settings of one home, with a record of what ought to be in them.

Every line holds a tag that no other has, such as `w17x`. The agent repeats the tags of the talk that it is shown, so
any card, prompt or file that keeps something of a line can be found by that tag.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.states import Account
from jarvis_fsm.settings.defaults import CONFIG, install_defaults
from jarvis_fsm.settings.load import load
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.testing import outcome

TAG = re.compile(r"w\d+x")
KEEP_DAYS = 45  # longer than the default, so that falling back on the default loses talk
OWN_CONFIG = f"agent:\n  backend: command\n  command: [local-model]\nprivacy:\n  keep_days: {KEEP_DAYS}\n"

_EARLIER_ANSWERS = re.compile(r"<earlier>.*</earlier>", re.DOTALL)


@dataclass(frozen=True)
class Said:
    spoken_at: datetime
    kept_from: datetime  # retention counts from here
    track: int = ROOM


class Life:
    def __init__(self, home):
        self.home = home
        self.said = {}  # by tag
        self.forgotten = set()
        self.prompts = []  # since something was last forgotten
        self.started = []
        self.running = []
        self.paid = 0  # by the agent's own count
        self._numbers = count(1)
        install_defaults(home)
        self.config.write_text(OWN_CONFIG)
        self._start()

    @property
    def config(self):
        return self.home.root / CONFIG

    @property
    def now(self):
        return datetime.now(UTC)

    def new_tag(self):
        return f"w{next(self._numbers)}x"

    def send(self, event):
        effects = self.engine.apply(event, self.now)
        starts = [effect for effect in effects if isinstance(effect, StartAgent)]
        self.started += starts
        self.running += starts
        self.prompts += [start.question.prompt for start in starts]
        assert not self.engine.owes_files

    def answer(self, tokens, cause=None):
        start = self.running.pop(0)
        shown = TAG.findall(_EARLIER_ANSWERS.sub("", start.question.prompt))
        self.paid += tokens
        self.send(
            events.AgentFinished(start.fire_id, outcome(f"回答 {' '.join(shown)}", tokens, cause), start.run)
        )

    def forget(self, event, is_covered):
        tags = {tag for tag, said in self.said.items() if is_covered(said)}
        self.said = {tag: said for tag, said in self.said.items() if tag not in tags}
        self.forgotten |= tags
        self.prompts = []
        self.send(event)

    def reload(self):
        self.loaded = load(self.home, self.loaded)
        self.loaded.keep_as_last_good(self.home)
        self.send(events.SettingsChanged(self.loaded.settings))

    def crash_and_restart(self):
        self.store.close()
        self.running = []
        self._start()

    def _start(self):
        install_defaults(self.home)
        self.loaded = load(self.home)
        self.loaded.keep_as_last_good(self.home)
        self.store = Store(open_for_writing(self.home.database))
        self.engine = Engine(self.loaded.settings, self.store, self.now, self.home)
        self.send(events.Started(Account.LIVE))
