"""The child process that asks one MCP server for its tools, so that no secret or error text of the server's reaches a log.

The process reads `{"definition": …, "seconds": …}` on stdin, and prints a JSON list of `[name, description]`.
"""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client


async def list_tools(definition: dict[str, Any], seconds: float) -> list[tuple[str, str]]:
    async with asyncio.timeout(seconds), AsyncExitStack() as stack:
        server: Any
        if "command" in definition:
            environment = {**os.environ, **definition.get("env", {})}
            server = StdioServerParameters(
                command=definition["command"], args=definition.get("args", []), env=environment
            )
        elif definition.get("type") == "sse":
            server = sse_client(definition["url"], definition.get("headers"))
        else:
            http = await stack.enter_async_context(
                httpx2.AsyncClient(headers=definition.get("headers"), timeout=seconds)
            )
            server = streamable_http_client(definition["url"], http_client=http)
        # Every server knows the handshake, and an old one may never answer the newer probe.
        client = await stack.enter_async_context(Client(server, mode="legacy"))
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return [(tool.name, tool.description or "") for tool in tools]


if __name__ == "__main__":
    print(json.dumps(asyncio.run(list_tools(**json.load(sys.stdin)))))
