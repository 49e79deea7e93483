"""`jarvis ask`."""

from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import send_and_wait
from jarvis_fsm.cli.meetings import MeetingOption
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()


@app.command(
    help=tr(
        "Print the answer to a request, whether or not Jarvis is running.",
        "質問への回答を表示します。停止中でも使えます。",
    )
)
def ask(
    text: Annotated[list[str], typer.Argument(metavar="TEXT")],
    meeting: MeetingOption = None,
    read_all: Annotated[
        bool,
        typer.Option(
            "--read-all",
            help=tr(
                "Read the whole of a long meeting if need be, in any mode.",
                "必要なら、どのモードでも長い会議の全体を読みます。",
            ),
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.api.actions import AcceptOffer, Ask
    from jarvis_fsm.api.replies import read_reply, started_fire

    view = send_and_wait(Ask.from_body({"text": " ".join(text), "meeting": meeting}))
    if read_all and (first := started_fire(view)) and first["offer"]:
        view = send_and_wait(AcceptOffer(first["id"]))
    fire = started_fire(view)
    if as_json and fire:
        show_json(fire)
    reply = read_reply(view)
    if not as_json:
        show(reply.answer)
    elif not fire:
        show_json({"answer": reply.answer})
    if reply.card and reply.card.problem:
        logger.warning("{}", local(reply.card.problem.text))
    if reply.card and reply.card.offer:
        logger.info("--read-all: {}", local(reply.card.offer))
