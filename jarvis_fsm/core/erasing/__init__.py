"""Erasing talk: when a person asks, and when it expires."""
