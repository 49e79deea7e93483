"""Watching for the troubles that raise no error: deafness, a disk that has room again, and Whisper processes multiplying."""

import asyncio
import time
from pathlib import PurePath

import psutil

from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.model.status import DEFAULT_INPUT, IDLE
from jarvis_fsm.model.text import Text
from jarvis_fsm.speech import WORKER_MODULE
from jarvis_fsm.system.threads import in_thread

_LOOK_SECONDS = 1
_COUNT_SECONDS = 30
_DEAF = Text("Jarvis cannot hear. ", "Jarvis は聞き取れていません。")
_ASK_THE_DOCTOR = Text("Run `jarvis doctor`.", "`jarvis doctor` を実行してください。")


async def watch_hearing(hub: Hub) -> None:
    """One desktop notification for each spell of deafness, with its cause and mend."""
    heard_at, told = time.monotonic(), False
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        config = hub.settings.config
        if not hub.is_deaf:
            heard_at, told = time.monotonic(), False
        elif not told and time.monotonic() - heard_at >= config.notify.deaf_seconds:
            hub.notifier.send(_DEAF + (hub.board.why_deaf or _ASK_THE_DOCTOR), ("desktop",), config)
            told = True


async def watch_listening(hub: Hub) -> None:
    """One desktop notification each time that Jarvis changes its input, or pauses, without being asked."""
    told: set[Text] = set()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        shown = {hub.alerts[topic] for topic in (DEFAULT_INPUT, IDLE) if topic in hub.alerts}
        for text in shown - told:
            hub.notifier.send(text, ("desktop",), hub.settings.config)
        told = shown


async def watch_disk(hub: Hub) -> None:
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        hub.retry_writes()


async def watch_processes(hub: Hub) -> None:
    while True:
        others = await in_thread(other_whispers)
        ids = ", ".join(map(str, others[:10]))
        warning = Text(
            f"{len(others)} other Whisper processes are running (pid {ids}), which slows Jarvis. End any that you do not need.",
            f"ほかに {len(others)} 個の Whisper プロセスが動いています（pid {ids}）。Jarvis が遅くなるので、不要なものは終了してください。",
        )
        hub.alert(
            "processes",
            warning if len(others) >= hub.settings.config.speech.warn_at_other_processes else None,
        )
        await asyncio.sleep(_COUNT_SECONDS)


def other_whispers() -> list[int]:
    own = {process.pid for process in psutil.Process().children(recursive=True)}
    return [
        process.pid
        for process in psutil.process_iter()
        if process.pid not in own and _is_whisper(_command_of(process))
    ]


def _command_of(process: psutil.Process) -> list[str]:
    try:
        return process.cmdline()
    except (psutil.Error, OSError, SystemError):  # on macOS, psutil can raise the last for one that is ending
        return []


def _is_whisper(command: list[str]) -> bool:
    """By the program or the script that it runs, and not by a file that an editor has open."""
    names = [PurePath(word).name.lower() for word in command[:2]]
    scripted = bool(names) and names[0].startswith(("python", "sh", "bash"))
    return any("whisper" in name for name in names[: 1 + scripted]) or WORKER_MODULE in command
