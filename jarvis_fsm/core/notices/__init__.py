"""Notices: when each is given, and what it says."""
