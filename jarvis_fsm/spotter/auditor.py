"""Taking one audit through its machine."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from loguru import logger

from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.jobs.agent import JobAgent, checked_reply
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.machine import TABLE, Audit, CheckedTurn, Trigger
from jarvis_fsm.spotter.ranker import Ranker
from jarvis_fsm.spotter.settings import config_of, rules_of
from jarvis_fsm.spotter.shortlist import shortlist
from jarvis_fsm.spotter.store import SpotterStore

SCHEMA = {
    "type": "object",
    "properties": {"tools": {"type": "array", "items": {"type": "string"}}},
    "required": ["tools"],
    "additionalProperties": False,
}
_SPENT = Text(
    "Today's tokens for audits are spent. Raise tokens_per_day in spotter.yaml, or wait for midnight.",
    "今日の監査用トークンを使い切りました。spotter.yaml の tokens_per_day を上げるか、日付が変わるのを待ってください。",
)


@dataclass(frozen=True, slots=True)
class Trouble:
    cause: str
    text: Text


class Auditor:
    def __init__(self, store: SpotterStore) -> None:
        self._store, self._machine = store, Machine(TABLE)
        self.ranker = Ranker()
        self.trouble: Trouble | None = None  # of the latest audit that was tried

    def step(self, audit: Audit, trigger: Trigger) -> Audit:
        state = self._machine.next(audit.state, trigger, audit)
        assert state, f"an audit cannot {trigger} while {audit.state}"
        logger.debug("audit of a {}: {} -> {}", audit.check, audit.state, state)
        audit = self._store.keep_outcome(replace(audit, state=state), is_verdict=trigger is Trigger.JUDGE)
        return self._store.keep_finding(audit) if audit.tools or audit.id else audit

    async def run(
        self, audit: Audit, settings: Settings, prompt: str, reply: str, used: Collection[str]
    ) -> Audit:
        """`used` may grow meanwhile."""
        rules = rules_of(settings)
        muted = {tool for project, tool in self._store.muted(settings) if project == audit.project}
        catalogue = self._store.catalogue(Path(audit.project), audit.host).tools
        tools = [tool for tool in catalogue if tool.name not in {*muted, *used}]
        if audit.check is CheckedTurn.PROMPT:
            slight = len(prompt.strip()) <= rules.short_prompt_characters
        else:
            slight = len(reply.strip()) <= rules.short_reply_characters and not used
        if slight or not tools:
            return self.step(audit, Trigger.SKIP)

        nearness = await self.ranker.nearness(catalogue, f"{prompt} {reply}", settings)
        checked = reply if audit.check is CheckedTurn.REPLY else None
        question = shortlist(settings, tools, prompt, checked, nearness).question
        account = self._store.account(settings)
        charge = account.reserve(
            estimate_tokens(question.whole, settings.rules.modes.prompt) + rules.longest_verdict_tokens
        )
        if charge is None:
            self.trouble = Trouble("budget", _SPENT)
            return self.step(audit, Trigger.BLOCK)

        audit = self.step(audit, Trigger.START)
        outcome, tokens = await JobAgent(config_of(settings).auditor, settings, "haiku").ask(question, SCHEMA)
        account.settle(charge, tokens)
        try:
            names = checked_reply(outcome, SCHEMA)["tools"]
        except JarvisError as error:
            failed = Text(
                "The auditor (spotter.auditor) failed. ", "監査役（spotter.auditor）が失敗しました。"
            )
            self.trouble = Trouble(outcome.problem.cause if outcome.problem else "reply", failed + error.text)
            return self.step(audit, Trigger.FAIL)
        self.trouble, known = None, {tool.name for tool in tools} - set(used)
        found = tuple(name for name in dict.fromkeys(names) if name in known)[: rules.most_findings]
        return self.step(replace(audit, tools=found), Trigger.JUDGE)
