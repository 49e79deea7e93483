"""A read-only second look at a finding, at the user's text, or at both."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sidecar.machine import Finding, Run, Trigger, Workflow
from jarvis_fsm.spotter.sidecar.runner import Runner, new_run
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.system.home import Home

_NO_FINDING = Text(
    "Spotter has found nothing in this project. Give a text to look at instead.",
    "このプロジェクトには Spotter の指摘がありません。代わりに調べたい内容をテキストで指定してください。",
)


def look(
    home: Home, settings: Settings, workflow: Workflow, project: Path, text: str, finding_id: int | None
) -> Run:
    run = new_run(settings, workflow, project, text)
    if finding_id is not None or not run.text:
        run = replace(run, finding=_finding(home, project, finding_id))
    wording = rules_of(settings).sidecar.instructions
    instructions = f"{getattr(wording, workflow.name.lower())}\n\n{wording.every_look}"
    request = {"text": run.text, "finding": to_plain(run.finding)}
    runner = Runner(home, settings, run)
    return runner.carry_out(Trigger.LOOK, lambda: runner.ask(project, instructions, request))


def _finding(home: Home, project: Path, finding_id: int | None) -> Finding:
    """By default, the project's latest."""
    with closing(SpotterStore(home)) as store:
        audits = [audit for audit in store.findings() if audit.project == str(project)]
        described = {
            tool.name: tool.description for host in Host for tool in store.catalogue(project, host).tools
        }
    if not audits:
        raise JarvisError(_NO_FINDING, ErrorCode.NOT_FOUND)
    for audit in audits:
        if finding_id in (None, audit.id):
            return Finding(
                audit.id, audit.check.value, {name: described.get(name, "") for name in audit.tools}
            )
    recent = "; ".join(f"{audit.id} ({', '.join(audit.tools)})" for audit in audits[:5])
    raise JarvisError(
        Text(
            f"This project has no finding {finding_id}. Its latest are {recent}.",
            f"このプロジェクトに指摘 {finding_id} はありません。最近の指摘: {recent}",
        ),
        ErrorCode.NOT_FOUND,
    )
