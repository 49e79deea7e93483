"""The tools, served by the official SDK."""

from collections.abc import Callable
from functools import wraps
from inspect import getdoc, signature
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from jarvis_fsm import __version__
from jarvis_fsm.client import Jarvis
from jarvis_fsm.mcp.pages import NOTICE, shortened
from jarvis_fsm.mcp.tools import Tools
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.language import local

_INSTRUCTIONS = (
    "Jarvis transcribes the user's meetings. Use these tools for what was said or decided in one, for its minutes "
    "and tasks, and for the talk going on right now. They only read. The talk is often Japanese, and speech "
    "recognition mishears some words. Each reply is one page of JSON. While it has a `next_cursor`, pass that as "
    f"`cursor` for the rest; an entry marked `continues` goes on in the next page. {NOTICE}"
)
_READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
_ERROR_BYTES = 2_000


class Server(MCPServer[None]):
    def __init__(self, jarvis: Jarvis) -> None:
        super().__init__(
            "jarvis", title="Jarvis", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
        )
        tools = Tools(jarvis)
        self._arguments: dict[str, list[str]] = {}
        for tool in (
            tools.list_meetings,
            tools.get_transcript,
            tools.get_minutes,
            tools.list_tasks,
            tools.search,
        ):
            self._offer(tool)

    def _offer(self, tool: Callable[..., str]) -> None:
        @wraps(tool)
        def explaining_errors(**arguments: object) -> str:
            try:
                return tool(**arguments)
            except JarvisError as error:
                raise ToolError(shortened(local(error.text), _ERROR_BYTES)) from error

        self._arguments[tool.__name__] = list(signature(tool).parameters)
        self.add_tool(
            explaining_errors,
            title=tool.__name__.replace("_", " ").capitalize(),
            description=f"{getdoc(tool)}\n\n{NOTICE}",
            annotations=_READ_ONLY,
            structured_output=False,  # a second copy would halve what a page can hold
        )

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The SDK ignores an unknown argument, so that `meeting_id=3` would quietly read another meeting."""
        known = self._arguments.get(name)
        if known and (unknown := ", ".join(key for key in arguments if key not in known)):
            raise ToolError(f"{name} takes {', '.join(known)}, and not {shortened(unknown, _ERROR_BYTES)}.")
        return await super().call_tool(name, arguments, context)
