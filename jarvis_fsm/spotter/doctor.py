"""The checks behind `jarvis spotter doctor`. None asks a model."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from jarvis_fsm.agents.environment import whole_environment
from jarvis_fsm.jobs.agent import JobAgent
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.adapters import ADAPTERS
from jarvis_fsm.spotter.codex_server import codex_server
from jarvis_fsm.spotter.hook import is_daemon_answering
from jarvis_fsm.spotter.hooks_file import EVENTS
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.installation import Installation
from jarvis_fsm.spotter.settings import config_of, rules_of
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.system.home import Home

Status = Literal["ok", "warn", "fail"]
Diagnosis = tuple[Status, Text]

TRUST_STEP = Text(
    "Codex skips new hooks until you trust them: start `codex`, type /hooks and approve Spotter's.",
    "Codex は信頼されるまで新しいフックを実行しません。`codex` を起動して /hooks と入力し、Spotter のフックを承認してください。",
)
_HOOKS_ON: Diagnosis = ("ok", Text("Hooks are on.", "フックは有効です。"))


@dataclass(frozen=True, slots=True)
class Check:
    id: str
    host: Host | None  # None for what the hosts share
    status: Status
    text: Text  # with the mend, if it needs one


async def examine(installations: Sequence[Installation], settings: Settings) -> list[Check]:
    """One project, under each host. A host that it is not installed for is only a warning while another has it."""
    home, store = installations[0].home, installations[0].store
    checks = [Check("daemon", None, *_daemon(home)), Check("auditor", None, *await _auditor(store, settings))]
    is_wanted = any(installation.watches for installation in installations)
    for installation in installations:
        if installation.watches:
            found = await _installed(installation, settings)
        else:
            text = Text("Not installed here. ", "未登録です。") + _run("install", installation.host)
            found = {"hooks": ("warn" if is_wanted else "fail", text)}
        checks += (Check(name, installation.host, *diagnosis) for name, diagnosis in found.items())
    return checks


async def _installed(installation: Installation, settings: Settings) -> dict[str, Diagnosis]:
    try:
        commands = installation.file.commands()
    except JarvisError as error:
        return {"hooks": ("fail", error.text)}
    found = {"hooks": _hooks(installation, commands), "program": _program(installation.host)}
    if installation.host is Host.CLAUDE:
        found["enabled"] = _claude_switch(installation.project)
    elif commands:
        found |= await _ask_codex(
            installation, set(commands.values()), rules_of(settings).server_timeout_seconds
        )
    return found | {"catalogue": _catalogue(installation), "last_event": _last_event(installation, settings)}


def _daemon(home: Home) -> Diagnosis:
    if is_daemon_answering(str(home.root)):
        return "ok", Text("Jarvis is answering.", "Jarvis は応答しています。")
    return "fail", Text(
        "Jarvis is not answering. Start it with `jarvis run --input none`.",
        "Jarvis が応答しません。`jarvis run --input none` で起動してください。",
    )


async def _auditor(store: SpotterStore, settings: Settings) -> Diagnosis:
    config, account = config_of(settings).auditor, store.account(settings)
    if problem := await JobAgent(config, settings, "haiku").problem():
        return "fail", "spotter.auditor: " + problem
    if account.cap - account.spent < rules_of(settings).longest_verdict_tokens:
        return "warn", Text(
            "Today's tokens are spent. Raise tokens_per_day in spotter.yaml.",
            "今日のトークンを使い切りました。spotter.yaml の tokens_per_day を上げてください。",
        )
    return "ok", Text(f"{config.backend} is ready.", f"{config.backend} を使えます。")


def _hooks(installation: Installation, commands: dict[str, str]) -> Diagnosis:
    path, mend = installation.file.path, _run("install", installation.host)
    if missing := ", ".join(event for event in EVENTS if event not in commands):
        return "fail", Text(f"{path} lacks {missing}. ", f"{path} に {missing} がありません。") + mend
    arguments = ADAPTERS[installation.host].hook_arguments(installation.home.root, installation.project)
    for words in map(shlex.split, commands.values()):
        if not shutil.which(words[0]):
            return "fail", Text(
                f"The hooks run {words[0]}, which is gone. ", f"フックが実行する {words[0]} がありません。"
            ) + mend
        if tuple(words[-2:]) != arguments:
            return "fail", Text(
                "The hooks name another home or project. ", "フックが別のホームかプロジェクトを指しています。"
            ) + mend
    return "ok", Text(str(path), str(path))


def _program(host: Host) -> Diagnosis:
    if path := shutil.which(host):
        return "ok", Text(path, path)
    return "warn", Text(
        f"`{host}` is not on the PATH. Install it, or add its folder.",
        f"`{host}` が PATH にありません。インストールするか、そのフォルダを PATH に加えてください。",
    )


def _claude_switch(project: Path) -> Diagnosis:
    user = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    for path in (
        project / ".claude/settings.local.json",
        project / ".claude/settings.json",
        user / "settings.json",
    ):
        with suppress(
            OSError, ValueError, LookupError, TypeError, RecursionError
        ):  # the first that sets it decides
            if not json.loads(path.read_bytes())["disableAllHooks"]:
                break
            return "fail", Text(
                f"Hooks are off. Remove disableAllHooks from {path}.",
                f"フックが無効です。{path} から disableAllHooks を消してください。",
            )
    return _HOOKS_ON


async def _ask_codex(installation: Installation, commands: set[str], seconds: float) -> dict[str, Diagnosis]:
    project = installation.project
    try:
        async with codex_server((Host.CODEX,), whole_environment(), project, seconds) as codex:
            features = (await codex.ask("config/read", cwd=str(project)))["config"].get("features") or {}
            (listed,) = (await codex.ask("hooks/list", cwds=[str(project)]))["data"]
        ours = [
            (hook["enabled"], hook["trustStatus"])
            for hook in listed["hooks"]
            if hook.get("command") in commands
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return {
            "trust": (
                "warn",
                Text("Codex could not be asked. ", "Codex に問い合わせできませんでした。") + TRUST_STEP,
            )
        }
    if features.get("hooks") is False:
        off = Text(
            "Hooks are off. Run `codex features enable hooks`.",
            "フックが無効です。`codex features enable hooks` を実行してください。",
        )
        return {"enabled": ("fail", off)}
    return {"enabled": _HOOKS_ON, "trust": _trust(ours)}


def _trust(hooks: list[tuple[bool, str]]) -> Diagnosis:
    if not hooks:
        return "fail", Text(
            "Codex does not load Spotter's hooks. Start `codex` and type /hooks to see why.",
            "Codex が Spotter のフックを読み込んでいません。`codex` を起動し、/hooks で理由を確認してください。",
        )
    if any(trust not in ("trusted", "managed") for _, trust in hooks):
        return "fail", TRUST_STEP
    if not all(enabled for enabled, _ in hooks):
        return "fail", Text(
            "One of Spotter's hooks is switched off. Start `codex`, type /hooks and switch it on.",
            "Spotter のフックにオフのものがあります。`codex` を起動し、/hooks でオンにしてください。",
        )
    return "ok", Text("Codex trusts the hooks.", "Codex はフックを信頼しています。")


def _catalogue(installation: Installation) -> Diagnosis:
    if count := len(installation.tools):
        return "ok", Text(f"Tools: {count}", f"ツール: {count}")
    empty = Text("It is empty, so nothing is audited. ", "空のため監査は行われません。")
    return "warn", empty + _run("tools", installation.host)


def _last_event(installation: Installation, settings: Settings) -> Diagnosis:
    if seen_at := max(watch.seen_at or 0 for watch in installation.watches):
        moment = f"{datetime.fromtimestamp(seen_at, settings.zone):%Y-%m-%d %H:%M}"
        return "ok", Text(moment, moment)
    host = ADAPTERS[installation.host].title
    return "warn", Text(
        f"None has reached Jarvis yet. Start a new {host} session in this project.",
        f"まだ Jarvis に届いていません。このプロジェクトで {host} のセッションを新しく始めてください。",
    )


def _run(command: str, host: Host) -> Text:
    line = f"`jarvis spotter {command} --host {host}`"
    return Text(f"Run {line}.", f"{line} を実行してください。")
