"""`jarvis tasks`."""

import unicodedata
from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import send
from jarvis_fsm.cli.meetings import MeetingOption
from jarvis_fsm.model.todo import with_its_date
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

if TYPE_CHECKING:
    from jarvis_fsm.api.views import View

app = typer.Typer()
tasks_app = typer.Typer()
app.add_typer(
    tasks_app,
    name="tasks",
    help=tr("List the tasks in the minutes, and tick them off.", "議事録のタスクを一覧し、完了にします。"),
)

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help=tr("Such as 3-1.", "例: 3-1"))]


@tasks_app.callback(invoke_without_command=True)
def list_tasks(
    context: typer.Context,
    ticked_too: Annotated[
        bool, typer.Option("--all", help=tr("The ticked ones too.", "完了したものも表示します。"))
    ] = False,
    meeting: MeetingOption = None,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.api.todos import ListTasks

    if context.invoked_subcommand:
        return
    tasks = send(ListTasks.from_body({"meeting": meeting, "all": ticked_too}))["tasks"]
    _show(tasks, as_json=as_json)
    if not (tasks or as_json):
        logger.info(
            tr(
                "There is no open task. Tasks come from the minutes, which `jarvis minutes` writes.",
                "未完了のタスクはありません。タスクは `jarvis minutes` で作る議事録から読み取ります。",
            )
        )


@tasks_app.command(help=tr("Tick tasks off.", "タスクを完了にします。"))
def done(ids: Ids, as_json: AsJson = False) -> None:
    _show(_tick(ids, done=True), as_json=as_json)


@tasks_app.command(help=tr("Open ticked tasks again.", "タスクを未完了に戻します。"))
def undo(ids: Ids, as_json: AsJson = False) -> None:
    _show(_tick(ids, done=False), as_json=as_json)


def _tick(ids: list[str], *, done: bool) -> list["View"]:
    from jarvis_fsm.api.todos import TickTasks

    typed = [unicodedata.normalize("NFKC", one).replace("ー", "-").strip(" ,、") for one in ids]
    return list(send(TickTasks.from_body({"ids": typed, "done": done}))["tasks"])


def _show(tasks: list["View"], *, as_json: bool) -> None:
    for task in tasks:
        show_json(task) if as_json else show(_line(task))


def _line(task: "View") -> str:
    due = task["due"] and with_its_date(task["due"], task["due_date"])
    facts = "; ".join(filter(None, (task["owner"], due)))
    return f"{task['id']:>6}  [{'x' if task['done'] else ' '}] {task['text']}{facts and f'  ({facts})'}"
