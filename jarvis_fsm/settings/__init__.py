"""The rules and the config: their schemas, loading and defaults."""
