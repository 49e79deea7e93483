"""The long-running process: it feeds events from its inputs to the engine, and carries out the effects."""
