"""Spotter: an optional job that notices when Claude Code or Codex forgets a tool. The hook imports this, so it stays empty."""
