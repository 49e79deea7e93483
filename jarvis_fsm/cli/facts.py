"""`jarvis facts`."""

from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import send
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

if TYPE_CHECKING:
    from jarvis_fsm.api.views import View

app = typer.Typer()
facts_app = typer.Typer()
app.add_typer(
    facts_app,
    name="facts",
    help=tr("List, add and remove what it remembers.", "覚えていることを一覧・追加・削除します。"),
)


@facts_app.callback(invoke_without_command=True)
def list_facts(context: typer.Context, as_json: AsJson = False) -> None:
    from jarvis_fsm.api.facts import ListFacts

    if context.invoked_subcommand:
        return
    facts = send(ListFacts())["facts"]
    for fact in facts:
        _show(fact, as_json=as_json)
    if not (facts or as_json):
        logger.info(
            tr(
                "There is no fact yet. `jarvis facts add TEXT` keeps one.",
                "覚えていることはまだありません。`jarvis facts add TEXT` で追加できます。",
            )
        )


@facts_app.command(help=tr("Keep a fact.", "覚えさせます。"))
def add(words: Annotated[list[str], typer.Argument(metavar="TEXT")], as_json: AsJson = False) -> None:
    from jarvis_fsm.api.facts import AddFact

    _show(send(AddFact.from_body({"text": " ".join(words)})), as_json=as_json)


@facts_app.command(help=tr("Remove a fact.", "覚えたことを削除します。"))
def forget(fact_id: Annotated[int, typer.Argument(metavar="ID")], as_json: AsJson = False) -> None:
    from jarvis_fsm.api.facts import ForgetFact

    fact = send(ForgetFact.from_body({"id": fact_id}))
    show_json(fact) if as_json else show(tr("Removed: ", "削除しました: ") + fact["text"])


def _show(fact: "View", *, as_json: bool) -> None:
    show_json(fact) if as_json else show(f"{fact['id']:>4}  {fact['ts'][:10]}  {fact['text']}")
