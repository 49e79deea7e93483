"""Taking the dashboard's port."""

import socket

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text


def listen(port: int) -> socket.socket:
    """Port 0 picks a free one. Connections wait in the socket until a server takes it."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise JarvisError(
            Text(
                f"Cannot serve the dashboard on port {port}: {cause}. Choose another with --port, or --port 0 for any.",
                f"ポート {port} でダッシュボードを開けません: {cause}。--port で別のポートを指定してください（0 で自動）。",
            ),
            ErrorCode.PORT_TAKEN,
        ) from None
