"""From an utterance to a transcript line, a call, a retraction or a command."""
