"""Jarvis: a meeting assistant that listens locally and answers only when called by name."""

from jarvis_fsm.compat import finder as _finder

__version__ = "0.1.0"

_finder.install()
