"""The outlets beyond the dashboard: iMessage, the desktop, and any apprise URL."""
