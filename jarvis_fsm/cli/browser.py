"""Opening the dashboard."""

import os
import sys
import webbrowser


def open_in_browser(url: str) -> bool:
    """Opens `url` if there is a desktop. Without one, `webbrowser` would start a text browser in this very terminal."""
    has_desktop = sys.platform == "darwin" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_desktop and webbrowser.open(url)
