"""Opening the dashboard."""

import os
import sys
import webbrowser


def open_in_browser(url: str) -> bool:
    """With no desktop, `webbrowser` would start a text browser in this very terminal, so then it does nothing."""
    has_desktop = sys.platform == "darwin" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_desktop and webbrowser.open(url)
