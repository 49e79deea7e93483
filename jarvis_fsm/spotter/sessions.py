"""Claude Code's sessions: what each turn has used, and getting findings to the right prompt in time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from jarvis_fsm.model.config import Settings
from jarvis_fsm.spotter.auditor import Auditor
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn, Trigger
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.store import SpotterStore

Spawn = Callable[[Coroutine[None, None, None]], asyncio.Task[None]]

_MOST_SESSIONS = 100  # one that is killed never says that it has ended
_HOOK_SHARE = 0.15  # of the deadline, left for the reply to reach the hook


@dataclass
class _Turn:
    prompt: str = ""
    used: set[str] = field(default_factory=set)
    review: asyncio.Task[None] | None = None  # the audit of its reply
    reply_missed: asyncio.Event = field(default_factory=asyncio.Event)  # the next prompt has gone without it


class Sessions:
    def __init__(self, store: SpotterStore, auditor: Auditor, spawn: Spawn) -> None:
        self._store, self._auditor, self._spawn = store, auditor, spawn
        self._turns: OrderedDict[str, _Turn] = OrderedDict()

    async def prompt(
        self, project: str, session: str, text: str, settings: Settings, waited_seconds: float = 0
    ) -> str:
        """What to tell the host with this prompt. `waited_seconds` is how much of its deadline the hook has used."""
        rules, previous = rules_of(settings), self._turns.pop(session, _Turn())
        turn, missed = self._turn(session), asyncio.Event()
        turn.prompt = text
        if text.startswith("/"):  # the user has called a skill
            self.use(session, text.split()[0])
        audit = Audit(project, session, CheckedTurn.PROMPT, datetime.now(UTC))
        checking = self._spawn(self._audit(audit, settings, turn, "", missed))
        seconds_left = max(0, rules.deadline_seconds * (1 - _HOOK_SHARE) - waited_seconds)
        await asyncio.wait(filter(None, (checking, previous.review)), timeout=seconds_left)
        missed.set()
        previous.reply_missed.set()
        muted, lines = self._store.muted(settings), []
        for found in self._store.undelivered(session):
            if tools := [tool for tool in found.tools if (project, tool) not in muted]:
                wording = rules.advice if found.check is CheckedTurn.PROMPT else rules.reminder
                lines.append(wording.replace("{tools}", ", ".join(tools)))
            self._auditor.step(found, Trigger.DELIVER if tools else Trigger.MISS)
        return "\n".join(lines)

    def use(self, session: str, tool: str) -> None:
        self._turn(session).used.add(tool.removeprefix("/"))

    def reply(self, project: str, session: str, text: str, settings: Settings) -> None:
        turn, audit = self._turn(session), Audit(project, session, CheckedTurn.REPLY, datetime.now(UTC))
        turn.review = self._spawn(self._audit(audit, settings, turn, text, turn.reply_missed))
        self._turns[session] = replace(turn, used=set())  # a background task can start a turn with no prompt

    def end(self, session: str) -> None:
        """A session can be resumed, so its findings stay, and so does an audit that its next prompt should wait for."""
        turn = self._turns.pop(session, None)
        if turn and turn.review and not turn.review.done():
            self._turns[session] = replace(turn, prompt="")

    async def _audit(
        self, audit: Audit, settings: Settings, turn: _Turn, reply: str, missed: asyncio.Event
    ) -> None:
        audit = await self._auditor.run(audit, settings, turn.prompt, reply, turn.used)
        if audit.state is AuditState.FOUND and missed.is_set():
            self._auditor.step(audit, Trigger.MISS)

    def _turn(self, session: str) -> _Turn:
        if len(self._turns) > _MOST_SESSIONS:
            self._turns.popitem(last=False)
        return self._turns.setdefault(session, _Turn())
