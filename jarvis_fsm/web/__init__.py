"""The dashboard and the HTTP API behind it, which the CLI uses too."""
