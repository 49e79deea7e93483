"""Sending one text to one outlet. Each call blocks, and raises `JarvisError` with the mend."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence

from jarvis_fsm.model.config import NotifyConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

_TITLE = "Jarvis"
# The scripts are fixed. The recipient and the text reach them as arguments, never as source.
_IMESSAGE_SCRIPT = """on run {theRecipient, theText}
    tell application "Messages"
        send theText to participant theRecipient of (first account whose service type is iMessage)
    end tell
end run
"""
_DESKTOP_SCRIPT = """on run {theTitle, theText}
    display notification theText with title theTitle
end run
"""
_NOT_PERMITTED = "-1743"


def is_set_up(outlet: str, config: NotifyConfig) -> bool:
    if outlet == "desktop":
        return shutil.which("osascript" if sys.platform == "darwin" else "notify-send") is not None
    return bool(config.imessage_to if outlet == "imessage" else config.apprise_urls)


def send(outlet: str, text: str, config: NotifyConfig) -> None:
    try:
        OUTLETS[outlet](text, config)
    except JarvisError as error:
        raise JarvisError(
            Text(f"The {outlet} outlet failed: ", f"通知先 {outlet} への送信に失敗しました: ") + error.text,
            ErrorCode.OUTLET_FAILED,
        ) from None


def check_outlet(outlet: str, config: NotifyConfig) -> None:
    """What can be known without sending."""
    if outlet == "imessage" and not shutil.which("osascript"):
        raise JarvisError(
            Text(
                "iMessage needs macOS. Clear notify.imessage_to.",
                "iMessage には macOS が必要です。notify.imessage_to を消してください。",
            ),
            ErrorCode.BAD_SETTINGS,
        )
    if outlet == "apprise":
        _apprise(None, config)


def _imessage(text: str, config: NotifyConfig) -> None:
    _osascript(_IMESSAGE_SCRIPT, (config.imessage_to or "", text), config)


def _desktop(text: str, config: NotifyConfig) -> None:
    if sys.platform == "darwin":
        _osascript(_DESKTOP_SCRIPT, (_TITLE, text), config)
    else:
        _run(("notify-send", "--app-name", _TITLE, "--", _TITLE, text), "", config)


def _apprise(text: str | None, config: NotifyConfig) -> None:
    """With no text it only checks the URLs."""
    try:
        import apprise
    except ImportError:
        mend = Text(
            "install Jarvis with its `apprise` extra.",
            "`apprise` エクストラ付きで Jarvis をインストールしてください。",
        )
        raise JarvisError(mend, ErrorCode.MISSING_PACKAGE) from None
    failed = []
    for number, url in enumerate(config.apprise_urls, 1):
        service = apprise.Apprise()
        if not (service.add(url) and (text is None or service.notify(title=_TITLE, body=text))):
            failed.append(str(number))
    if numbers := ", ".join(failed):  # by number, because the URLs hold secrets
        raise JarvisError(
            Text(
                f"check URL {numbers} of notify.apprise_urls.",
                f"notify.apprise_urls の {numbers} 番目を確認してください。",
            ),
            ErrorCode.OUTLET_FAILED,
        )


def _osascript(script: str, arguments: Sequence[str], config: NotifyConfig) -> None:
    _run(("osascript", "-", *arguments), script, config)


def _run(command: Sequence[str], stdin: str, config: NotifyConfig) -> None:
    try:
        done = subprocess.run(
            command, input=stdin.encode(), capture_output=True, timeout=config.timeout_seconds
        )
    except subprocess.TimeoutExpired:
        raise JarvisError(
            Text(f"{command[0]} timed out.", f"{command[0]} が時間切れになりました。"),
            ErrorCode.OUTLET_FAILED,
        ) from None
    except (OSError, ValueError) as error:
        raise JarvisError(Text(f"{error}.", f"{error}。"), ErrorCode.OUTLET_FAILED) from None
    complaint = (
        " ".join(done.stderr.decode(errors="replace").split())[:200] or f"exit status {done.returncode}"
    )
    if done.returncode and _NOT_PERMITTED in complaint:
        raise JarvisError(
            Text(
                "allow it to control Messages in System Settings > Privacy & Security > Automation.",
                "システム設定 > プライバシーとセキュリティ > オートメーション で、メッセージの操作を許可してください。",
            ),
            ErrorCode.OUTLET_FAILED,
        )
    if done.returncode:
        raise JarvisError(Text(complaint, complaint), ErrorCode.OUTLET_FAILED)


OUTLETS: dict[str, Callable[[str, NotifyConfig], None]] = {
    "imessage": _imessage,
    "desktop": _desktop,
    "apprise": _apprise,
}
