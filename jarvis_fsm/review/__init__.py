"""Self-review: an optional job in which one model reviews a branch, another fixes it, and code decides when to stop."""
