"""What every workflow shares: the agent, the cap, Ctrl-C, and saving the run at each step."""

import asyncio
import json
import secrets
import signal
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.jobs.account import CHARGES, JobBudget
from jarvis_fsm.jobs.agent import JobAgent, checked_reply
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.spotter.settings import config_of, rules_of
from jarvis_fsm.spotter.sidecar.machine import TABLE, Run, Trigger, Workflow
from jarvis_fsm.spotter.sidecar.replies import SCHEMAS
from jarvis_fsm.spotter.sidecar.results import Results
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import tr

_SPENT = Text(
    "Today's tokens for the sidecar are spent. Raise sidecar.tokens_per_day in spotter.yaml, or wait for midnight.",
    "今日のサイドカー用トークンを使い切りました。spotter.yaml の sidecar.tokens_per_day を上げるか、日付が変わるのを待ってください。",
)
_INTERRUPTED = Text("Interrupted. Nothing was changed.", "中断しました。何も変更していません。")


def new_run(settings: Settings, workflow: Workflow, project: Path, text: str) -> Run:
    if len(text) > (most := rules_of(settings).sidecar.longest_text_characters):
        raise JarvisError(
            Text(
                f"The text is over {most:,} characters. Put it in a file in the project, and name that.",
                f"テキストが {most:,} 文字を超えています。プロジェクト内のファイルに書き、その名前を伝えてください。",
            ),
            ErrorCode.TOO_LARGE,
        )
    return Run(secrets.token_hex(4), workflow, str(project), datetime.now(UTC), well_formed(text.strip()))


class Runner:
    def __init__(self, home: Home, settings: Settings, run: Run) -> None:
        self.run = run
        self._home, self._settings, self._rules = home, settings, rules_of(settings).sidecar
        self._machine = Machine(TABLE)

    def carry_out(self, start: Trigger, steps: Callable[[], Awaitable[None]]) -> Run:
        """However it ends, the run is saved as it ended. One that cannot begin raises, and saves nothing."""
        asyncio.run(self._carry_out(start, steps))
        return self.run

    def step(self, trigger: Trigger, **changes: Any) -> None:
        run = replace(self.run, **changes)
        state = self._machine.next(run.state, trigger, run)
        assert state, f"the sidecar cannot {trigger} while {run.state}"
        self.run = replace(run, state=state)
        Results(self._home).keep(self.run)

    async def ask(self, folder: Path, instructions: str, request: Mapping[str, object]) -> None:
        """Charge for one run of the agent in `folder`, and take its reply."""
        schema, rules = SCHEMAS[self.run.workflow], self._rules
        data = json.dumps({**request, "language": tr("English", "Japanese")}, ensure_ascii=False)
        escaped = data.replace("<", r"\u003c")  # so that nothing in it can close the tag
        prompt = f"<schema>{json.dumps(schema)}</schema>\n<request>{escaped}</request>"
        with closing(open_for_writing(self._home.data / "spotter_sidecar.db", (CHARGES,))) as connection:
            budget = JobBudget(connection, self._settings, rules.tokens_per_day)
            if (charge := budget.reserve(rules.tokens_per_run)) is None:
                raise JarvisError(_SPENT, ErrorCode.NO_BUDGET)
            self.run = replace(self.run, tokens=rules.tokens_per_run)  # what an interrupted run is charged
            question = Question(instructions, prompt, rules.longest_reply_tokens)
            outcome, tokens = await self._agent(folder).ask(question, schema)
            budget.settle(charge, tokens)
        self.run = replace(self.run, tokens=tokens)
        reply = json.dumps(checked_reply(outcome, schema), ensure_ascii=False)
        self.step(Trigger.REPLY, reply=json.loads(well_formed(reply)))  # JSON can spell half a character

    async def _carry_out(self, start: Trigger, steps: Callable[[], Awaitable[None]]) -> None:
        if problem := await self._agent(Path(self.run.project)).problem():
            raise JarvisError(problem + " (spotter.sidecar)", ErrorCode.AGENT_FAILED)
        task = asyncio.current_task()
        assert task
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        self.step(start)
        try:
            await steps()
        except asyncio.CancelledError:
            self.step(Trigger.INTERRUPT, problem=_INTERRUPTED)
            raise JarvisError(_INTERRUPTED, ErrorCode.JOB_FAILED) from None
        except JarvisError as error:
            self.step(Trigger.FAIL, problem=error.text)
            raise
        except OSError as error:
            self.step(Trigger.FAIL, problem=Text(cause := well_formed(str(error)), cause))
            raise

    def _agent(self, folder: Path) -> JobAgent:
        edits = self.run.workflow is Workflow.WORK
        return JobAgent(config_of(self._settings).sidecar, self._settings, "sonnet", folder, edits=edits)
