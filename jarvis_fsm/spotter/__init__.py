"""Spotter: an optional job that notices when Claude Code forgets a tool. The hook imports this, so it stays empty."""
