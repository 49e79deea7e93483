"""`work`: the agent edits a worktree, and its change becomes a branch only if all of it is allowed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.jobs.repository import Repository
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text, well_formed, without_controls
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sidecar.allowed import allowed_path, breach_of
from jarvis_fsm.spotter.sidecar.machine import Breach, Run, RunState, Trigger, Violation, Workflow
from jarvis_fsm.spotter.sidecar.runner import Runner, new_run
from jarvis_fsm.spotter.sidecar.worktree import Worktree
from jarvis_fsm.system.home import Home

_SUBJECT_CHARACTERS = 72
_INCOMPLETE = Text(
    "Say what to do, and name what may change with --allow.",
    "作業の内容と、変更してよいパス（--allow）を指定してください。",
)


def plan(settings: Settings, project: Path, text: str, paths: Collection[str]) -> Run:
    """Check the request. It starts no agent and writes nothing."""
    if not (text.strip() and paths):
        raise JarvisError(_INCOMPLETE, ErrorCode.BAD_INPUT)
    repository = Repository(project)
    repository.require_identity()
    tracked = repository.tracked()
    allowed = tuple(dict.fromkeys(allowed_path(path, project, repository.root, tracked) for path in paths))
    run = new_run(settings, Workflow.WORK, repository.root, text)
    return replace(run, allowed=allowed, base=repository.head)


def work(home: Home, settings: Settings, run: Run, *, keep_worktree: bool) -> Run:
    """Carry out a plan that the user has approved."""
    assert run.base
    runner, branch = Runner(home, settings, run), f"spotter/{run.id}"
    worktree = Worktree(Path(run.project), run.base, branch, home.root / "worktrees" / run.id)

    async def steps() -> None:
        worktree.create()
        request = {"text": run.text, "allowed_paths": run.allowed}
        await runner.ask(worktree.path, rules_of(settings).sidecar.instructions.work, request)
        changed = worktree.changed()
        if violations := _violations(worktree, changed, run.allowed):
            runner.step(Trigger.JUDGE, changed=_printable(changed), violations=violations)
            return
        ignored = worktree.ignored().intersection(changed)
        staged = worktree.stage([name for name in changed if name not in ignored])
        runner.run = replace(runner.run, changed=_printable(staged), ignored=_printable(sorted(ignored)))
        if staged:
            worktree.deliver(_commit_message(run.text))
            runner.run = replace(
                runner.run, branch=branch, worktree=str(worktree.path) if keep_worktree else None
            )
        runner.step(Trigger.JUDGE)

    try:
        return runner.carry_out(Trigger.APPROVE, steps)
    finally:
        if not (keep_worktree and runner.run.state is RunState.ACCEPTED):
            worktree.remove()


def _violations(
    worktree: Worktree, changed: Iterable[str], allowed: Collection[str]
) -> tuple[Violation, ...]:
    breaches = {name: breach_of(name, allowed, worktree.path) for name in changed}
    found = tuple(Violation(well_formed(name), breach) for name, breach in breaches.items() if breach)
    return (Violation("HEAD", Breach.OWN_COMMIT), *found) if worktree.has_moved() else found


def _printable(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(well_formed, names))


def _commit_message(request: str) -> str:
    """The user's words, and none of the model's."""
    request = without_controls(request)
    subject = request.partition("\n")[0]
    if len(subject) > _SUBJECT_CHARACTERS:
        subject = subject[: _SUBJECT_CHARACTERS - 1] + "…"
    return f"{subject}\n" if subject == request else f"{subject}\n\n{request}\n"
