"""The checks behind `jarvis doctor`. A running daemon makes them itself, since a service's environment is not the terminal's."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, Protocol

from jarvis_fsm.agents.claude import ClaudeAgent, Launch, start_ahead
from jarvis_fsm.agents.environment import is_installed
from jarvis_fsm.agents.readiness import missing_claude, outdated_claude
from jarvis_fsm.audio import system_sound
from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.meaning.status import without_daemon
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.config import Config, Settings
from jarvis_fsm.model.status import (
    DEAFNESS,
    DEFAULT_INPUT,
    HOME,
    INPUT,
    LOGIN,
    MICROPHONE,
    REMNANTS,
    SECOND_INPUT,
    WORKER_LOST,
    InputStatus,
    RecallStatus,
)
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.notify.outlets import OUTLETS, check_outlet, is_set_up
from jarvis_fsm.service.choose import service_for
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.load import Loaded, default_settings, load
from jarvis_fsm.store import database
from jarvis_fsm.store.aside import kept_aside
from jarvis_fsm.store.notes.folder import fault_of
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.port import listen
from jarvis_fsm.system.threads import in_thread

Status = Literal["ok", "warn", "fail"]
Diagnosis = tuple[Status, Text]

_LEAST_FREE_BYTES = 200_000_000
_PAUSED: Diagnosis = (
    "warn",
    Text("Paused. Run `jarvis resume`.", "一時停止中です。`jarvis resume` で再開します。"),
)
# The daemon's alerts that overrule a check, by the first word of their topic.
_ALERTS: dict[str, tuple[str, Status]] = {
    MICROPHONE: ("microphone", "fail"),
    INPUT: ("microphone", "fail"),  # the check of whatever the input is
    HOME: ("store", "fail"),
    DEFAULT_INPUT: ("microphone", "warn"),
    SECOND_INPUT: ("second_input", "fail"),
    WORKER_LOST: ("model", "fail"),
    "backlog": ("model", "warn"),
    "decoder": ("model", "warn"),
    "processes": ("model", "warn"),
    LOGIN: ("claude", "fail"),
    "store": ("store", "fail"),
    REMNANTS: ("store", "warn"),
    "notes": ("notes", "fail"),
    "outlet": ("outlets", "fail"),
}


class DaemonStatus(Protocol):
    """What the checks ask of a running daemon."""

    @property
    def paused(self) -> bool: ...

    @property
    def input(self) -> InputStatus | None: ...

    @property
    def second_input(self) -> InputStatus | None: ...

    @property
    def recall(self) -> RecallStatus: ...

    @property
    def alerts(self) -> Mapping[str, Text]: ...


@dataclass(frozen=True, slots=True)
class Check:
    id: str
    status: Status
    text: Text  # with the mend, if it needs one


async def examine(
    home: Home, loaded: Loaded, hub: DaemonStatus | None = None, *, paused: bool = False
) -> list[Check]:
    config = loaded.settings.config
    blocking: dict[str, Callable[[], Diagnosis]] = {
        "microphone": partial(_daemons_input, hub) if hub else partial(microphone, config, paused=paused),
        "model": partial(_model, config),
        "recall": partial(_recall, config, hub.recall if hub else None),
        "rules": partial(_rules, loaded),
        "store": partial(_store, home),
        "port": partial(_port, config, serving=hub is not None),
        "outlets": partial(_outlets, config),
        "service": partial(_service, home, serving=hub is not None),
    }
    if config.microphone.second_device and not (hub.paused if hub else paused):
        blocking["second_input"] = partial(second_input, config.microphone.second_device, hub)
    if config.speakers.enabled is True or (config.speakers.enabled and config.speakers.model):
        blocking["speakers"] = partial(_speakers, config)
    if config.notes.folder:
        blocking["notes"] = partial(_notes, Path(config.notes.folder))
    found = await asyncio.gather(
        agent(loaded.settings), *(in_thread(partial(_tried, work)) for work in blocking.values())
    )
    checks = {name: Check(name, *finding) for name, finding in zip(("claude", *blocking), found, strict=True)}
    for topic, text in hub.alerts.items() if hub else ():
        name, status = _ALERTS.get(topic.partition(" ")[0], ("", "ok"))
        if name in checks and (topic in DEAFNESS or checks[name].status != "fail"):
            checks[name] = Check(name, status, text)
    return list(checks.values())


async def examine_stopped(home: Home) -> list[Check]:
    """`examine` for a home with no daemon, even one whose settings or store cannot be read."""
    install_defaults(home)
    try:
        loaded = load(home)
    except FileError as error:
        loaded = Loaded(default_settings(), (error,), {}, {})
    paused = False
    with (
        suppress(JarvisError, sqlite3.Error),
        closing(Store(database.open_for_reading(home.database))) as store,
    ):
        paused = store.saved_state().paused  # a store that cannot be read fails its own check
    return await examine(home, loaded, paused=paused)


def _tried(work: Callable[[], Diagnosis]) -> Diagnosis:
    try:
        return work()
    except JarvisError as error:
        return "fail", error.text
    except (OSError, sqlite3.Error) as error:
        return "fail", Text(str(error), str(error))


def microphone(config: Config, *, paused: bool = False) -> Diagnosis:
    from jarvis_fsm.audio.microphone import listen_briefly

    return _PAUSED if paused else _signal(*listen_briefly(config.microphone.device))


def _daemons_input(hub: DaemonStatus) -> Diagnosis:
    source = hub.input
    if hub.paused:
        return _PAUSED
    if source is None or source.state in ("opening", "loading"):
        return "warn", Text(
            "Still starting. Look again in a moment.", "起動中です。少し待ってもう一度どうぞ。"
        )
    if source.state in ("reading", "ended"):
        return "ok", Text(
            f"Not in use: the input is {source.name}.", f"使っていません。入力は {source.name} です。"
        )
    return (
        ("warn", Text("Lost.", "見つかりません。"))
        if source.state == "unavailable"
        else _signal(source.name, source.signal)
    )


def second_input(device: str, hub: DaemonStatus | None = None) -> Diagnosis:
    from jarvis_fsm.audio.microphone import listen_briefly

    is_tap = system_sound.is_meant(device)
    source = hub.second_input if hub and not is_tap else None  # only a sound that is played can test a tap
    name, has_signal = (source.name, source.signal) if source else listen_briefly(device)
    if has_signal:
        return _signal(name, has_signal)
    if is_tap:
        return "fail", system_sound.NOT_PERMITTED
    return "warn", Text(
        f"{name} is silent. If it is a loopback, play something and look again.",
        f"{name} は無音です。ループバックなら、何か再生してからもう一度どうぞ。",
    )


def _signal(name: str, has_signal: bool) -> Diagnosis:
    from jarvis_fsm.audio.microphone import NO_SIGNAL

    return (
        ("ok", Text(f"{name} gives a signal.", f"{name} から音が届いています。"))
        if has_signal
        else ("fail", f"{name}: " + NO_SIGNAL)
    )


def _model(config: Config) -> Diagnosis:
    from jarvis_fsm.speech.choice import AUTO
    from jarvis_fsm.speech.models import Model, listening_choice

    model = Model(config.speech)
    if model.needs_download:
        return "warn", Text(
            "Not fetched yet. Run `jarvis models fetch`.",
            "未取得です。`jarvis models fetch` を実行してください。",
        )
    model.check()
    whole = Text(f"{model.path} is whole.", f"{model.path} は正常です。")
    return "ok", whole + " " + listening_choice(config.speech).text if config.speech.model == AUTO else whole


def _speakers(config: Config) -> Diagnosis:
    """Never fails, since Jarvis hears without the speaker model too."""
    from jarvis_fsm.speech.speakers.turns import SpeakerModel  # slow to import

    model = SpeakerModel(config.speakers)
    model.load()
    return (
        ("warn", model.problem)
        if model.problem
        else ("ok", Text("The model loads.", "モデルを読み込めます。"))
    )


def _recall(config: Config, in_daemon: RecallStatus | None) -> Diagnosis:
    """Never fails, since Jarvis answers without the meaning model too."""
    status = in_daemon or without_daemon(config.meaning)
    if status.by == "meaning":
        try:
            SentenceModel(config.meaning.model).check()
        except JarvisError as error:
            return "warn", error.text
    return "ok" if status.why in (None, "off", "loading") else "warn", status.text


async def agent(settings: Settings) -> Diagnosis:
    """Checks that the agent is installed, recent and logged in, without spending any tokens."""
    config = settings.config.agent
    if not is_installed(config):
        return "fail", missing_claude(config) or Problem(Cause.NOT_INSTALLED, config.command[0]).text
    if config.backend != "claude":
        return "ok", Text(
            f"{config.command[0]} answers instead.", f"代わりに {config.command[0]} が回答します。"
        )
    outdated, logged_in = await asyncio.gather(outdated_claude(config), ClaudeAgent(config).has_login())
    if outdated or not logged_in:
        return "fail", outdated or Problem(Cause.LOGGED_OUT).text
    launch = Launch.of(config, settings.system_prompt, settings.rules.modes.prompt.longest_answer_tokens)
    async with start_ahead(launch) as waiting:
        if waiting is None:
            return "fail", Text(
                "claude hangs, or refuses Jarvis's flags. Run `claude update`.",
                "claude が応答しないか、Jarvis のフラグを受け付けません。`claude update` を実行してください。",
            )
    return "ok", Text(
        "It is recent enough, takes Jarvis's flags and has a login.",
        "バージョン、フラグ、ログイン情報ともに正常です。",
    )


def _rules(loaded: Loaded) -> Diagnosis:
    if loaded.errors:
        return "fail", loaded.errors[0].text
    if loaded.warnings:
        return "warn", loaded.warnings[0]
    return "ok", Text("The files are good, and their examples pass.", "ファイルは正常で、例文も通ります。")


def _store(home: Home) -> Diagnosis:
    database.check(home.database)
    if (free := shutil.disk_usage(home.data).free) < _LEAST_FREE_BYTES:
        size = f"{free // 1_000_000} MB"
        return "warn", Text(
            f"Only {size} of the disk is free. Free some space.",
            f"ディスクの空きが {size} しかありません。空きを作ってください。",
        )
    if aside := kept_aside(home):
        return "warn", Text(
            f"A damaged store is kept in {aside[-1]}, beyond the reach of retention. Delete it when you no longer need it.",
            f"壊れたストアが {aside[-1]} に残っており、保存期間の対象外です。不要になったら削除してください。",
        )
    return "ok", Text(f"{home.database} is sound.", f"{home.database} は正常です。")


def _notes(folder: Path) -> Diagnosis:
    if fault := fault_of(folder):
        return "fail", fault
    if not folder.exists():
        return "ok", Text(
            f"{folder} will be made for the first note.", f"{folder} は最初のノートを書くときに作成します。"
        )
    return "ok", Text(f"{folder} can be written.", f"{folder} に書き込めます。")


def _port(config: Config, *, serving: bool) -> Diagnosis:
    if serving:
        return "ok", Text("The dashboard is up.", "ダッシュボードは稼働中です。")
    listen(port := config.dashboard.port).close()
    return "ok", Text(f"{port} is free.", f"{port} は空いています。")


def _outlets(config: Config) -> Diagnosis:
    ready = [outlet for outlet in OUTLETS if is_set_up(outlet, config.notify)]
    for outlet in ready:
        check_outlet(outlet, config.notify)
    if "desktop" not in ready:
        return "warn", Text(
            "There are no desktop notifications. Install notify-send (`sudo apt install libnotify-bin`).",
            "デスクトップ通知が使えません。notify-send をインストールしてください（`sudo apt install libnotify-bin`）。",
        )
    return "ok", ", ".join(ready) + Text(
        ". `jarvis notify test` tries each.", "。`jarvis notify test` で試せます。"
    )


def _service(home: Home, *, serving: bool) -> Diagnosis:
    service = service_for(home)
    if not service.path.exists():
        return "ok", Text(
            "Not installed. `jarvis service install` starts Jarvis at each login.",
            "未登録です。`jarvis service install` でログイン時に起動できます。",
        )
    if serving or service.is_running():
        return "ok", Text(f"Installed as {service.path}.", f"{service.path} に登録済みです。")
    return "fail", Text(
        "Installed but not running. See `jarvis service logs`, then run `jarvis service install` again.",
        "登録済みですが動いていません。`jarvis service logs` を確認し、`jarvis service install` をやり直してください。",
    )
