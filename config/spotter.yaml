# Spotter, which does nothing until `jarvis spotter install` is run in a project.
spotter:
  # The keys of `agent`, and the backend may also be codex. With no command, claude is the one that `agent` names.
  auditor:
    backend: claude
    command: []
    env: {}
    timeout_seconds: 45
    # null is haiku for claude, and codex's own choice.
    model: null
    effort: low
    # codex gets your login, provider and model, but not your MCP servers, hooks, rules, skills or AGENTS.md.
    isolated: true
  # The agent of `jarvis spotter risk-check`, `review`, `explore`, `opinion` and `work`.
  sidecar:
    backend: codex
    command: []
    env: {}
    timeout_seconds: 600
    # null is codex's own choice, and sonnet for claude.
    model: null
    effort: medium
    isolated: true
