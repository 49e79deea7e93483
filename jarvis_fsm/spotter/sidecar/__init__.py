"""The sidecar: a second agent that looks at a project, or edits a copy of it, when the user asks."""
