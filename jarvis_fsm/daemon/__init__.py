"""The shell round the orchestrator: it feeds in events, stores what comes out, and runs the effects."""
