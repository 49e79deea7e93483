"""Jarvis: a meeting assistant that listens locally and answers only when called by name."""

__version__ = "0.1.0"
