"""`jarvis mcp`."""

import signal

import typer

from jarvis_fsm.system.terminal import tr

app = typer.Typer()


@app.command(
    help=tr(
        "Let Claude read your meetings: a read-only MCP server on stdio.",
        "Claude が会議を読めるようにします（読み取り専用の MCP サーバー、stdio）。",
    )
)
def mcp() -> None:
    from jarvis_fsm.client import Jarvis
    from jarvis_fsm.mcp.server import Server  # the SDK is slow to import

    # Python's own Ctrl-C would wait for the SDK's thread that reads stdin, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Server(Jarvis(quiet=False)).run()
