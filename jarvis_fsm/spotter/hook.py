"""The command that a host runs at each event.

Claude Code runs `jarvis-spotter-hook HOME PROJECT`, and Codex `jarvis-spotter-hook HOME --host=codex` in every project.

The hook always exits 0, because exit 2 would erase the user's prompt, and always within the deadline. It runs before every
tool call, so it imports only what it must, and speaks just enough HTTP to reach the daemon.
"""

import json
import os
import signal
import socket
import sys
import time
import unicodedata
from pathlib import Path

DEADLINE_FILE = "run/spotter_deadline"  # the rules' value, kept where it can be read without YAML
WARNED_FOLDER = "run/spotter_warned"
CODEX_PROJECTS_FILE = "run/spotter_codex_projects.json"
CODEX_FLAG = "--host=codex"
BRIEF_DEADLINE_SECONDS = 2.0  # for all but a prompt, since nothing else waits for an audit

_USUAL_DEADLINE_SECONDS = 8.0
_LONGEST_DEADLINE_SECONDS = 25  # as `settings` allows, which is too slow to import
_LONGEST_TEXT = 4000
_NO_ANSWER = (OSError, ValueError, KeyError, TypeError)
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


def composed(path: str | Path) -> str:
    """A path as it is compared. Finder spells ガ as two characters, and a host may report it as one."""
    return unicodedata.normalize("NFC", str(path))


def is_daemon_answering(home: str) -> bool:
    """Tries the way that an event takes, with a message about no project."""
    try:
        return "warning" not in _post(home, {}, _USUAL_DEADLINE_SECONDS)
    except _NO_ANSWER:
        return False


def _relay(home: str, target: str) -> None:
    started, deadline = time.time(), _deadline(home)
    signal.signal(signal.SIGALRM, _give_up)
    signal.setitimer(signal.ITIMER_REAL, deadline)
    event = json.loads(sys.stdin.buffer.read())
    is_codex = target == CODEX_FLAG
    folder = Path(event.get("cwd") or (Path.cwd() if is_codex else target)).resolve()
    projects = json.loads(Path(home, CODEX_PROJECTS_FILE).read_bytes()) if is_codex else [target]
    around = [project for project in projects if Path(composed(folder)).is_relative_to(composed(project))]
    if event.get("agent_id") or not around:
        return
    name, session = event["hook_event_name"], "".join(filter(str.isalnum, str(event.get("session_id"))))[:64]
    if name != "UserPromptSubmit" and deadline > BRIEF_DEADLINE_SECONDS:
        signal.setitimer(signal.ITIMER_REAL, BRIEF_DEADLINE_SECONDS)
    given = event.get("tool_input") if isinstance(event.get("tool_input"), dict) else {}
    command = given.get("command") if is_codex and event.get("tool_name") == "Bash" else ""
    message = {
        "event": name,
        "host": "codex" if is_codex else "claude",
        "project": max(around, key=len),
        "folder": str(folder),
        "session": session,
        "text": str(event.get("prompt") or event.get("last_assistant_message") or command or "")[
            :_LONGEST_TEXT
        ],
        "tool": str(given.get("skill") or given.get("subagent_type") or event.get("tool_name") or "")[:200],
        "started": started,  # so that the daemon knows when this hook will give up
        "repeated": bool(event.get("stop_hook_active")),
    }
    try:
        reply = _post(home, message)
    except _NO_ANSWER:
        reply = {"warning": _UNREACHABLE}
    signal.setitimer(signal.ITIMER_REAL, 0)
    if name in ("UserPromptSubmit", "PreToolUse"):
        _answer(name, reply, Path(home, WARNED_FOLDER, session))
    elif name == "SessionEnd":
        Path(home, WARNED_FOLDER, session).unlink(missing_ok=True)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _deadline(home: str) -> float:
    try:
        seconds = float(Path(home, DEADLINE_FILE).read_text())
    except (OSError, ValueError):
        return _USUAL_DEADLINE_SECONDS
    return seconds if 0 < seconds <= _LONGEST_DEADLINE_SECONDS else _USUAL_DEADLINE_SECONDS


def _post(home: str, message: dict[str, object], seconds: float | None = None) -> dict[str, object]:
    address = json.loads(Path(home, "run", "address.json").read_bytes())
    os.kill(address["pid"], 0)  # after a crash, the port may be another program's
    body = json.dumps(message)
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {address['token']}\r\nContent-Type: application/json"
    with socket.socket() as connection:
        connection.settimeout(seconds)
        connection.connect(("127.0.0.1", address["port"]))
        connection.sendall(
            f"POST /api/spotter/hook HTTP/1.0\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        reply = dict(json.loads(connection.makefile("rb").read().partition(b"\r\n\r\n")[2]))
    return {"warning": {"cause": "error", **reply["error"]}} if "error" in reply else reply


def _answer(event: str, reply: dict[str, object], warned: Path) -> None:
    output: dict[str, object] = {}
    if reply.get("context"):
        output["hookSpecificOutput"] = {
            "hookEventName": event,
            "additionalContext": reply["context"],
        }
    warning = reply.get("warning")
    if event == "UserPromptSubmit" and isinstance(warning, dict) and _is_news(warned, warning["cause"]):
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
