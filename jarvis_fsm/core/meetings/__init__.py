"""Meetings: where they begin and end, what people change about them, and their minutes."""
