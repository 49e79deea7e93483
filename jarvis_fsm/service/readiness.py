"""Telling systemd that the daemon is ready, alive or stopping. With no systemd it does nothing."""

import os
import socket
from contextlib import suppress


def tell_systemd(state: str) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + path[1:] if path.startswith("@") else path)


def watchdog_seconds() -> float | None:
    """How often to send `WATCHDOG=1`, if systemd is watching this process."""
    allowed, own = os.environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    watched = allowed.isdecimal() and int(allowed) > 0 and os.environ.get("WATCHDOG_PID", own) == own
    return int(allowed) / 3e6 if watched else None
