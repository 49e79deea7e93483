"""The read-only MCP server: a door onto `api/`, for Claude Code and Claude Desktop."""
