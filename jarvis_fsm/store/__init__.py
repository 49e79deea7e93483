"""SQLite, the one source of truth, and the files exported from it."""
