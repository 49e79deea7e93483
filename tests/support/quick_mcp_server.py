"""An MCP server on stdio that starts at once: `python quick_mcp_server.py TOOL…`.

It repeats API_KEY in each description, and appends its tools to the file that STARTED names. If DOWN names a file that
exists, it refuses the handshake and repeats API_KEY there. With HANG it never answers.
"""

import json
import os
import sys
from pathlib import Path

key, tools = os.environ.get("API_KEY", ""), sys.argv[1:]
with Path(os.environ.get("STARTED", os.devnull)).open("a", encoding="utf-8") as started:
    print(*tools, file=started)
for request in map(json.loads, sys.stdin):
    if "id" not in request or "HANG" in os.environ:
        continue
    if Path(os.environ.get("DOWN", "/nowhere")).exists():
        print(f"cannot log in with {key}", file=sys.stderr)
        reply = {"error": {"code": -32000, "message": f"cannot log in with {key}"}}
    elif request["method"] == "initialize":
        version, info = request["params"]["protocolVersion"], {"name": "test", "version": "1"}
        reply = {"result": {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": info}}
    elif request["method"] == "tools/list":
        described = {"description": f"Works {key}".strip(), "inputSchema": {"type": "object"}}
        reply = {"result": {"tools": [{"name": name, **described} for name in tools]}}
    else:
        reply = {"error": {"code": -32601, "message": "no such method"}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
