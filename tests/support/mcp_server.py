"""A real MCP server: `python mcp_server.py TOOL… [--port N]`. With DOWN naming a file that exists, it fails to start."""

import os
import sys
from pathlib import Path

from mcp.server import MCPServer

if Path(os.environ.get("DOWN", "/nowhere")).exists():
    sys.exit(f"cannot log in with {os.environ.get('API_KEY')}")
names, _, port = " ".join(sys.argv[1:]).partition(" --port ")
server = MCPServer("test")
for name in names.split():
    server.add_tool(
        lambda: "done", name, description=f"{name.replace('_', ' ')} {os.environ.get('API_KEY', '')}"
    )
server.run("streamable-http", port=int(port)) if port else server.run()
