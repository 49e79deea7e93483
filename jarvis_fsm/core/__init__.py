"""The state machines and the orchestrator that drives them. No I/O, no threads, no clock."""
