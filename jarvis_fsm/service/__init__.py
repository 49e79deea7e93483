"""Running Jarvis under launchd or systemd."""
