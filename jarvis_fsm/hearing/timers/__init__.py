"""Reading requests about timers and reminders."""
