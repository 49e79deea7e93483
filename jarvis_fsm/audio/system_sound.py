"""What a Mac plays, as an input named `system`: where there is one, and what to say when it fails."""

import platform
import subprocess

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

SYSTEM = "system"

_FIRST_MACOS = (14, 2)
_PLAY = ("afplay", "/System/Library/Sounds/Glass.aiff")
_PLAY_SECONDS = 10

NOT_PERMITTED = Text(
    "Jarvis played a sound and the system's sound stayed silent. Allow this terminal in System Settings > Privacy & Security > "
    "Screen & System Audio Recording, then quit it and open it again. For a service, run `jarvis service install --as login-item`.",
    "音を鳴らしましたが、システム音声は無音のままでした。システム設定 > プライバシーとセキュリティ > 画面収録とシステムオーディオ録音 "
    "でこのターミナルを許可し、終了して開き直してください。サービスの場合は `jarvis service install --as login-item` を実行してください。",
)


def is_available() -> bool:
    version = platform.mac_ver()[0]
    return bool(version) and tuple(map(int, version.split("."))) >= _FIRST_MACOS


def is_meant(wanted: str | None) -> bool:
    """Where there is no tap, `system` is part of a device's name like any other, as JACK's is."""
    return wanted == SYSTEM and is_available()


def play_a_sound() -> None:
    try:
        subprocess.run(
            _PLAY, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PLAY_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise JarvisError(
            Text(
                f"No sound could be played to test the system's sound ({error}). Choose an output in System Settings > Sound.",
                f"システム音声を試すための音を鳴らせません（{error}）。システム設定 > サウンド で出力を選んでください。",
            ),
            ErrorCode.NO_MICROPHONE,
        ) from None


def unavailable() -> JarvisError:
    if version := platform.mac_ver()[0]:
        mend = Text(
            f"This is {version}. Update it, or install BlackHole and set microphone.second_device to BlackHole.",
            f"この Mac は {version} です。更新するか、BlackHole を入れて microphone.second_device を BlackHole にしてください。",
        )
    else:
        mend = Text(
            "Here, set microphone.second_device to monitor, or to another name from `jarvis devices`.",
            "この環境では microphone.second_device を monitor か、`jarvis devices` にある名前にしてください。",
        )
    problem = Text("`system` needs macOS 14.2 or later. ", "`system` には macOS 14.2 以降が必要です。")
    return JarvisError(problem + mend, ErrorCode.NO_MICROPHONE)


def cannot_tap(cause: str) -> JarvisError:
    return JarvisError(
        Text(
            f"The system's sound cannot be recorded ({cause}). Install Jarvis again, or name a loopback under microphone.second_device.",
            f"システム音声を録音できません（{cause}）。Jarvis を入れ直すか、microphone.second_device にループバックを指定してください。",
        ),
        ErrorCode.NO_MICROPHONE,
    )
