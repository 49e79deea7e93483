"""Capture through PortAudio."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jarvis_fsm.audio.samples import Resampler, Samples
from jarvis_fsm.model.text import JarvisError, Text

_BLOCK_SECONDS = 0.096

NO_SIGNAL = (
    Text(
        "The microphone gives pure silence. Allow this terminal in System Settings > Privacy & Security > Microphone.",
        "マイクが完全な無音です。システム設定 > プライバシーとセキュリティ > マイク で、このターミナルを許可してください。",
    )
    if sys.platform == "darwin"
    else Text(
        "The microphone gives pure silence. Unmute it, or choose another under microphone.device.",
        "マイクが完全な無音です。ミュートを解除するか、microphone.device で別の入力を選んでください。",
    )
)


class Microphone:
    """An open input stream. `on_block` is called on PortAudio's thread, and is simply not called once the device is gone."""

    def __init__(self, device: str | None, on_block: Callable[[Samples], None]) -> None:
        sounddevice = _portaudio()
        try:
            # PortAudio lists the devices only as it starts, so one plugged in since then needs a restart of it.
            sounddevice._terminate()
            sounddevice._initialize()
            info = _choose(sounddevice, device)
            self.name: str = info["name"]
            self.resample = Resampler(info["default_samplerate"])
            self._stream = sounddevice.InputStream(
                device=info["index"],
                samplerate=info["default_samplerate"],
                channels=min(2, info["max_input_channels"]),
                blocksize=round(info["default_samplerate"] * _BLOCK_SECONDS),
                dtype="float32",
                callback=lambda block, *_: on_block(block.copy()),
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise JarvisError(
                Text(
                    f"No microphone could be opened ({error}). Plug one in, or name one under microphone.device.",
                    f"マイクを開けません（{error}）。接続するか、microphone.device で指定してください。",
                )
            ) from None

    def close(self) -> None:
        with suppress(_portaudio().PortAudioError):
            self._stream.abort()
            self._stream.close()


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise JarvisError(
            Text(
                "PortAudio is missing, so no microphone can be opened. Install it: `sudo apt install libportaudio2`.",
                "PortAudio がないためマイクを開けません。`sudo apt install libportaudio2` でインストールしてください。",
            )
        ) from None
    return sounddevice


def _choose(sounddevice: Any, wanted: str | None) -> Any:
    if not wanted:
        return sounddevice.query_devices(kind="input")
    inputs = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    if matches := [device for device in inputs if wanted.casefold() in device["name"].casefold()]:
        return min(matches, key=lambda device: len(device["name"]))
    names = ", ".join(device["name"] for device in inputs) or "-"
    raise JarvisError(
        Text(
            f"No microphone is named “{wanted}”. Plug it in, or set microphone.device to one of: {names}.",
            f"「{wanted}」というマイクがありません。接続するか、microphone.device を次から選んでください: {names}。",
        )
    )
