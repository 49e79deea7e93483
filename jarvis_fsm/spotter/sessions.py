"""The hosts' sessions: what each has used, and getting each finding to it while that still helps."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from jarvis_fsm.model.config import Settings
from jarvis_fsm.spotter.auditor import Auditor
from jarvis_fsm.spotter.hook import BRIEF_DEADLINE_SECONDS
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn, Trigger
from jarvis_fsm.spotter.settings import MOST_LATE_PROMPTS, Rules, rules_of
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


@dataclass
class _Session:
    known_since: datetime = field(default_factory=lambda: datetime.now(UTC))
    turn: _Turn = field(default_factory=_Turn)
    last_used: dict[str, datetime] = field(default_factory=dict)
    prompted_at: deque[datetime] = field(default_factory=lambda: deque(maxlen=MOST_LATE_PROMPTS + 2))

    def prompts_since(self, audit: Audit) -> int:
        return sum(at > audit.at for at in self.prompted_at)

    def has_used_since(self, audit: Audit, tool: str) -> bool:
        return tool in self.last_used and self.last_used[tool] >= audit.at


class Sessions:
    def __init__(self, store: SpotterStore, auditor: Auditor, spawn: Spawn) -> None:
        self._store, self._auditor, self._spawn = store, auditor, spawn
        self._sessions: OrderedDict[str, _Session] = OrderedDict()

    async def prompt(
        self,
        project: str,
        session: str,
        text: str,
        settings: Settings,
        waited_seconds: float = 0,
        host: Host = Host.CLAUDE,
        called: Collection[str] = (),
    ) -> str:
        """What to tell the host with this prompt.

        `waited_seconds` is how much of its deadline the hook has used, and `called` the skills that the prompt itself calls.
        """
        known, missed = self._session(session), asyncio.Event()
        previous, known.turn = known.turn, _Turn(text)
        audit = Audit(project, session, CheckedTurn.PROMPT, datetime.now(UTC), host=host)
        known.prompted_at.append(audit.at)
        for skill in called:
            self.use(session, skill)
        checking = self._spawn(self._audit(audit, settings, known.turn, "", missed))
        seconds_left = rules_of(settings).deadline_seconds * (1 - _HOOK_SHARE) - waited_seconds
        await asyncio.wait(filter(None, (checking, previous.review)), timeout=max(0, seconds_left))
        missed.set()
        previous.reply_missed.set()
        if seconds_left > 0:
            return self._deliver(
                [*self._store.undelivered(session), *self._late(session, settings)], settings
            )
        for found in self._store.undelivered(session):  # the hook has gone
            self._auditor.step(found, Trigger.MISS)
        return ""

    def use(self, session: str, tool: str) -> None:
        known = self._session(session)
        known.turn.used.add(tool)
        known.last_used[tool] = datetime.now(UTC)

    def catch_up(self, session: str, settings: Settings, waited_seconds: float = 0) -> str:
        """What to tell the host with a tool call: the findings that missed their prompt."""
        deadline = min(rules_of(settings).deadline_seconds, BRIEF_DEADLINE_SECONDS)
        has_gone = waited_seconds >= deadline * (1 - _HOOK_SHARE)
        return "" if has_gone else self._deliver(self._late(session, settings), settings)

    def reply(
        self, project: str, session: str, text: str, settings: Settings, host: Host = Host.CLAUDE
    ) -> None:
        known = self._session(session)
        turn, audit = known.turn, Audit(project, session, CheckedTurn.REPLY, datetime.now(UTC), host=host)
        turn.review = self._spawn(self._audit(audit, settings, turn, text, turn.reply_missed))
        known.turn = replace(turn, used=set())  # a background task can start a turn with no prompt

    def end(self, session: str) -> None:
        """A session can be resumed, so only its prompt is forgotten."""
        if known := self._sessions.get(session):
            known.turn = replace(known.turn, prompt="", used=set())

    def drop_stale(self, settings: Settings) -> None:
        for audit in self._store.late():
            if self._is_stale(audit, rules_of(settings)):
                self._auditor.step(audit, Trigger.EXPIRE)

    def _late(self, session: str, settings: Settings) -> list[Audit]:
        self.drop_stale(settings)
        return [audit for audit in self._store.late() if audit.session == session]

    def _is_stale(self, audit: Audit, rules: Rules) -> bool:
        known = self._sessions.get(audit.session)
        if not known or known.known_since > audit.at:  # nobody saw which tools have been used since
            return True
        prompts = known.prompts_since(audit) - (
            audit.check is CheckedTurn.REPLY
        )  # less the one that it missed
        age = datetime.now(UTC) - audit.at
        return prompts > rules.late_prompts or age > timedelta(minutes=rules.late_minutes)

    def _deliver(self, findings: list[Audit], settings: Settings) -> str:
        lines, told = [], set[str]()
        for audit in findings:
            known, muted = self._session(audit.session), self._store.muted(settings)
            tools = [
                tool
                for tool in audit.tools
                if (audit.project, tool) not in muted
                and not known.has_used_since(audit, tool)
                and not (audit.state is AuditState.LATE and tool in told)
            ]
            if tools:
                lines.append(_wording(audit, known, rules_of(settings)).replace("{tools}", ", ".join(tools)))
            told.update(tools)
            self._auditor.step(audit, Trigger.DELIVER if tools else Trigger.WITHDRAW)
        return "\n".join(lines)

    async def _audit(
        self, audit: Audit, settings: Settings, turn: _Turn, reply: str, missed: asyncio.Event
    ) -> None:
        audit = await self._auditor.run(audit, settings, turn.prompt, reply, turn.used)
        if audit.state is AuditState.FOUND and missed.is_set():
            self._auditor.step(audit, Trigger.MISS)
        self._store.trim_outcomes(rules_of(settings).kept_outcomes)

    def _session(self, session: str) -> _Session:
        known = self._sessions.setdefault(session, _Session())
        self._sessions.move_to_end(session)
        if len(self._sessions) > _MOST_SESSIONS:
            self._sessions.popitem(last=False)
        return known


def _wording(audit: Audit, session: _Session, rules: Rules) -> str:
    if audit.state is not AuditState.LATE:
        return rules.advice if audit.check is CheckedTurn.PROMPT else rules.reminder
    is_this_turn = audit.check is CheckedTurn.PROMPT and not session.prompts_since(audit)
    return rules.late_advice if is_this_turn else rules.late_reminder
