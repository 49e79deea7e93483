"""The command that Claude Code runs at each event: `jarvis-spotter-hook HOME PROJECT`.

The hook always exits 0, because exit 2 would erase the user's prompt, and always within the deadline. It runs before every
tool call, so it imports only what it must, and speaks just enough HTTP to reach the daemon.
"""

import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

DEADLINE_FILE = "run/spotter_deadline"  # the rules' value, kept where it can be read without YAML
WARNED_FOLDER = "run/spotter_warned"

_USUAL_DEADLINE_SECONDS = 8.0
_LONGEST_TEXT = 4000
_UNREACHABLE = {
    "cause": "daemon",
    "en": "Jarvis is not answering, so nothing is audited. Start it with `jarvis run --input none`, or run `jarvis spotter uninstall`.",
    "ja": "Jarvis が応答しないため監査していません。`jarvis run --input none` で起動するか、`jarvis spotter uninstall` を実行してください。",
}


def main() -> None:
    try:
        if "JARVIS_AGENT" not in os.environ:
            _relay(*sys.argv[1:3])
            sys.stdout.flush()
    finally:
        os._exit(0)


def _relay(home: str, project: str) -> None:
    started = time.time()
    signal.signal(signal.SIGALRM, _give_up)
    signal.setitimer(signal.ITIMER_REAL, _deadline(home))
    event = json.loads(sys.stdin.buffer.read())
    within = Path(event.get("cwd") or project).resolve().is_relative_to(project)
    if event.get("agent_id") or not within:
        return
    name, session = event["hook_event_name"], "".join(filter(str.isalnum, str(event.get("session_id"))))[:64]
    given = event.get("tool_input") if isinstance(event.get("tool_input"), dict) else {}
    message = {
        "event": name,
        "project": project,
        "session": session,
        "text": str(event.get("prompt") or event.get("last_assistant_message") or "")[:_LONGEST_TEXT],
        "tool": str(given.get("skill") or given.get("subagent_type") or event.get("tool_name") or "")[:200],
        "started": started,  # so that the daemon knows when this hook will give up
        "repeated": bool(event.get("stop_hook_active")),
    }
    try:
        reply = _post(home, message)
    except (OSError, ValueError, KeyError):
        reply = {"warning": _UNREACHABLE}
    signal.setitimer(signal.ITIMER_REAL, 0)
    if name == "UserPromptSubmit":
        _answer(reply, Path(home, WARNED_FOLDER, session))
    elif name == "SessionEnd":
        Path(home, WARNED_FOLDER, session).unlink(missing_ok=True)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _deadline(home: str) -> float:
    try:
        return float(Path(home, DEADLINE_FILE).read_text())
    except (OSError, ValueError):
        return _USUAL_DEADLINE_SECONDS


def _post(home: str, message: dict[str, object]) -> dict[str, object]:
    address = json.loads(Path(home, "run", "address.json").read_bytes())
    os.kill(address["pid"], 0)  # after a crash, the port may be another program's
    body = json.dumps(message)
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {address['token']}\r\nContent-Type: application/json"
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", address["port"]))
        connection.sendall(
            f"POST /api/spotter/hook HTTP/1.0\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        reply = dict(json.loads(connection.makefile("rb").read().partition(b"\r\n\r\n")[2]))
    return {"warning": {"cause": "error", **reply["error"]}} if "error" in reply else reply


def _answer(reply: dict[str, object], warned: Path) -> None:
    output: dict[str, object] = {}
    if reply.get("context"):
        output["hookSpecificOutput"] = {
            "hookEventName": "UserPromptSubmit",
            "additionalContext": reply["context"],
        }
    if isinstance(warning := reply.get("warning"), dict) and _is_news(warned, warning["cause"]):
        from jarvis_fsm.system.language import terminal_language

        output["systemMessage"] = f"Spotter: {warning[terminal_language()]}"
    if output:
        print(json.dumps(output))


def _is_news(path: Path, cause: str) -> bool:
    """Each cause is told once a session."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            if cause in file.read().split():
                return False
            print(cause, file=file)
    except OSError:
        pass  # better told twice than never
    return True


if __name__ == "__main__":
    main()
