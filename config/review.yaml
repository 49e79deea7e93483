# `jarvis review`.
review:
  # The repository that 「セルフレビューして」 offers to review.
  repository: null
  # Whether a codex reviewer may search OpenAI's index of the web. Its queries can hold words from your code.
  web_search: true
  # Both take the keys of `agent`, and the backend may also be codex. With no command, claude is the one that `agent` names.
  reviewer:
    backend: codex
    command: []
    env: {}
    timeout_seconds: 900
    # null is codex's own choice, and sonnet for claude.
    model: null
    effort: high
  fixer:
    backend: claude
    command: []
    env: {}
    timeout_seconds: 600
    model: null
    effort: medium
