"""Listing input devices and capturing sound from one, through PortAudio or a Mac's tap."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from jarvis_fsm.audio import system_sound
from jarvis_fsm.audio.native_process import NativeProcess
from jarvis_fsm.audio.samples import Resampler, Samples
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

_PATIENCE_SECONDS = 15
_BLOCKS_WHEN_IDLE = 5
_PULSE_DEVICES = (
    "pulse",
    "pipewire",
    "default",
)  # the ALSA devices that lead to a PulseAudio server, surest first

NO_SIGNAL = (
    Text(
        "The microphone gives pure silence. A built-in one is off while the lid is shut: open it, or choose another input. "
        "Otherwise allow this terminal in System Settings > Privacy & Security > Microphone. "
        "For a service, run `jarvis service install --as login-item`.",
        "マイクが完全な無音です。内蔵マイクはふたを閉じると切れます。ふたを開けるか、別の入力を選んでください。"
        "そうでなければ、システム設定 > プライバシーとセキュリティ > マイク で、このターミナルを許可してください。"
        "サービスの場合は `jarvis service install --as login-item` を実行してください。",
    )
    if sys.platform == "darwin"
    else Text(
        "The microphone gives pure silence. Unmute it, or choose another under microphone.device.",
        "マイクが完全な無音です。ミュートを解除するか、microphone.device で別の入力を選んでください。",
    )
)


_NO_PORTAUDIO = Text(
    "PortAudio is missing, so no microphone can be opened. Install it: `sudo apt install libportaudio2`.",
    "PortAudio がないためマイクを開けません。`sudo apt install libportaudio2` でインストールしてください。",
)


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    index: int  # PortAudio's
    default: bool = False
    pulse: bool = False  # a PulseAudio or PipeWire source, reached through the device at `index`


def devices() -> list[Device]:
    with closing(NativeProcess("capture")) as capture:
        found = _devices(capture)
    return [*found, Device(system_sound.SYSTEM, -1)] if system_sound.is_available() else found


def default_input() -> str | None:
    """The name of the system's default input as it is now. None if there is none, or if it cannot be told.

    On Linux, PortAudio's default is always ALSA's `default`, and only the sound server knows what lies behind it.
    """
    if sys.platform != "darwin":
        return _pactl("get-default-source").strip() or None
    with suppress(JarvisError):
        return next((device.name for device in devices() if device.default), None)
    return None


class Microphone:
    """An open input. `on_block` is called on a thread of its own, and is simply not called once the device is gone."""

    def __init__(self, wanted: str | None, on_block: Callable[[Samples], None]) -> None:
        with ExitStack() as opening:
            opened = _open_tap(opening) if system_sound.is_meant(wanted) else _open_device(wanted, opening)
            opening.pop_all()
        self.name, self._capture, stream = opened
        self.rate, self.resample = stream["rate"], Resampler(stream["rate"])
        # What `default_input` said as this was opened, unless a device was asked for by name.
        self.default = None if wanted else self.name if sys.platform == "darwin" else default_input()
        self.idle = False  # set it while nobody speaks: fewer, longer blocks take less CPU
        arguments = (stream["frames"], stream["channels"], on_block)
        threading.Thread(target=self._read, args=arguments, daemon=True).start()

    def close(self) -> None:
        self._capture.close()

    def _read(self, frames: int, channels: int, on_block: Callable[[Samples], None]) -> None:
        with suppress(ValueError):  # closed, or cut short
            while True:
                length = frames * (_BLOCKS_WHEN_IDLE if self.idle else 1)
                data = self._capture.stdout.read(4 * length * channels)
                on_block(np.frombuffer(data, np.float32).reshape(length, channels))


def listen_briefly(wanted: str | None, seconds: float = 1.5) -> tuple[str, bool]:
    """Open an input for a moment. Returns its name, and whether it gave anything but exact zeros.

    The system's sound is given something to hear, since a tap that is not permitted gives zeros and no error.
    """
    sound = threading.Event()
    with closing(Microphone(wanted, lambda block: sound.set() if block.any() else None)) as microphone:
        if system_sound.is_meant(wanted):
            system_sound.play_a_sound()
        return microphone.name, sound.wait(seconds)


def _open_device(wanted: str | None, opening: ExitStack) -> tuple[str, NativeProcess, Any]:
    capture = opening.enter_context(closing(NativeProcess("capture")))
    device = _choose(_devices(capture, with_pulse=bool(wanted)), wanted)
    if device.pulse:
        capture.close()
        environment = {**os.environ, "PULSE_SOURCE": device.name}
        capture = opening.enter_context(closing(NativeProcess("capture", environment=environment)))
        _reply(capture)
    return device.name, capture, _reply(capture, f"{device.index}\n".encode())


def _open_tap(opening: ExitStack) -> tuple[str, NativeProcess, Any]:
    tap = opening.enter_context(closing(NativeProcess("tap")))
    stream = tap.reply(_PATIENCE_SECONDS) or {"error": "Core Audio crashed or hung"}
    if "error" in stream:
        raise system_sound.cannot_tap(stream["error"])
    return system_sound.SYSTEM, tap, stream


def _reply(capture: NativeProcess, request: bytes = b"") -> Any:
    reply = capture.reply(_PATIENCE_SECONDS, request) or {"error": "PortAudio crashed or hung"}
    if reply.get("installed") is False:
        raise JarvisError(_NO_PORTAUDIO, ErrorCode.NO_MICROPHONE)
    if "error" in reply:
        raise _cannot_open(reply["error"])
    return reply


def _devices(capture: NativeProcess, *, with_pulse: bool = True) -> list[Device]:
    found = [Device(**device) for device in _reply(capture)["inputs"]]
    ways = [device for name in _PULSE_DEVICES for device in found if device.name == name]
    sources = _pulse_sources() if ways and with_pulse else []
    return found + [Device(name, ways[0].index, pulse=True) for name in sources]


def _pulse_sources() -> list[str]:
    return [row.split("\t")[1] for row in _pactl("list", "short", "sources").splitlines() if "\t" in row]


def _pactl(*arguments: str) -> str:
    try:
        done = subprocess.run(("pactl", *arguments), capture_output=True, timeout=_PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")


def _choose(found: list[Device], wanted: str | None) -> Device:
    matches = [one for one in found if (wanted.casefold() in one.name.casefold() if wanted else one.default)]
    if matches:
        return min(matches, key=lambda device: len(device.name))
    if not wanted:
        raise _cannot_open("no default input")
    if wanted == system_sound.SYSTEM:
        raise system_sound.unavailable()
    names = ", ".join(device.name for device in found) or "-"
    raise JarvisError(
        Text(
            f"No microphone is named “{wanted}”. Plug it in, or set microphone.device to one of: {names}.",
            f"「{wanted}」というマイクがありません。接続するか、microphone.device を次から選んでください: {names}。",
        ),
        ErrorCode.NO_MICROPHONE,
    )


def _cannot_open(cause: str) -> JarvisError:
    return JarvisError(
        Text(
            f"No microphone could be opened ({cause}). Plug one in, or name one under microphone.device.",
            f"マイクを開けません（{cause}）。接続するか、microphone.device で指定してください。",
        ),
        ErrorCode.NO_MICROPHONE,
    )
