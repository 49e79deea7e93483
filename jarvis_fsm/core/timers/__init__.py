"""Timers and reminders: when one is due, what its cards say, and ringing it."""
