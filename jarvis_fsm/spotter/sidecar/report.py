"""A run, in words. What the model wrote is always indented, so that it cannot pass for a line of Jarvis's."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import Text
from jarvis_fsm.spotter.settings import config_of, rules_of
from jarvis_fsm.spotter.sidecar.machine import Breach, Run, RunState
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import indented, tr

_UNFINISHED = Text("unfinished", "未完了")
_STATES = {
    RunState.PLANNED: Text("planned", "予定"),
    RunState.ANSWERED: Text("answered", "回答済み"),
    RunState.REFUSED: Text("refused", "却下"),
    RunState.UNCHANGED: Text("nothing changed", "変更なし"),
    RunState.ACCEPTED: Text("accepted", "受理"),
    RunState.FAILED: Text("failed", "失敗"),
    RunState.INTERRUPTED: Text("interrupted", "中断"),
}
_VERDICTS = {
    "low_risk": Text("low risk", "リスク低"),
    "medium_risk": Text("medium risk", "リスク中"),
    "high_risk": Text("high risk", "リスク高"),
    "sound": Text("sound", "問題なし"),
    "needs_changes": Text("needs changes", "要修正"),
    "found": Text("found", "判明"),
    "partly_found": Text("partly found", "一部判明"),
    "not_found": Text("not found", "不明"),
    "agree": Text("agrees", "賛成"),
    "disagree": Text("disagrees", "反対"),
    "unsure": Text("unsure", "判断保留"),
}
_BREACHES = {
    Breach.OUTSIDE: Text("outside the allowed paths", "許可したパスの外"),
    Breach.LINK_OUT: Text("a link out of the allowed paths", "許可したパスの外へのリンク"),
    Breach.GIT_DATA: Text("git's own data", "git 自身のデータ"),
    Breach.NOT_A_FILE: Text("not an ordinary file", "通常のファイルではない"),
    Breach.OWN_COMMIT: Text("the agent committed by itself", "エージェントが自分でコミット"),
}


def headline(run: Run, settings: Settings) -> str:
    outcome = _VERDICTS.get((run.reply or {}).get("verdict", "")) or _STATES.get(run.state, _UNFINISHED)
    return f"{run.id}  {run.at.astimezone(settings.zone):%Y-%m-%d %H:%M}  {run.workflow}: {local(outcome)}"


def subject(run: Run) -> str:
    finding = [f"#{run.finding.id} {', '.join(run.finding.tools)}"] if run.finding else []
    return " ".join([*finding, *run.text.split()])


def intention(run: Run, settings: Settings) -> str:
    agent, base, paths = (
        config_of(settings).sidecar.backend,
        (run.base or "")[:12],
        ", ".join(map(_name, run.allowed)),
    )
    return tr(
        f"The agent ({agent}) would edit a worktree of {run.project} at {base}, without your uncommitted work.\n"
        f"Task: {run.text}\nAllowed: {paths}\n"
        "A change inside those paths becomes a new branch. Any other is discarded whole.",
        f"エージェント（{agent}）が {run.project} の {base} のワークツリーを編集します。未コミットの変更は含みません。\n"
        f"作業: {run.text}\n許可: {paths}\n"
        "このパスの中だけの変更は新しいブランチになり、それ以外は全体を破棄します。",
    )


def report(run: Run, settings: Settings) -> Iterator[str]:
    most = rules_of(settings).sidecar.shown_paths
    yield headline(run, settings)
    yield tr("About: ", "対象: ") + subject(run)
    if run.reply:
        yield from _reply(run.reply)
    if run.violations:
        breaches = [f"{_name(one.path)} ({local(_BREACHES[one.breach])})" for one in run.violations]
        yield from _listed(tr("Refused for:", "却下の理由:"), breaches, most)
    else:
        yield from _listed(tr("Changed:", "変更:"), [*map(_name, run.changed)], most)
        yield from _listed(
            tr("Left out, as git ignores them:", "git が無視するため除外:"), [*map(_name, run.ignored)], most
        )
    if run.branch:
        git = f"git -C {shlex.quote(run.project)}"
        yield tr("Read it:  ", "確認: ") + f"{git} show {run.branch}"
        yield tr("Take it:  ", "取り込み: ") + f"{git} cherry-pick {run.branch}"
        yield tr("Drop it:  ", "破棄: ") + f"{git} branch -D {run.branch}"
    if run.worktree:
        yield tr("Worktree: ", "ワークツリー: ") + run.worktree
    if run.problem:
        yield local(run.problem)
    yield tr(f"Tokens: {run.tokens:,}", f"トークン: {run.tokens:,}")


def refusal(run: Run) -> Text:
    first, others = run.violations[0], len(run.violations) - 1
    name, why, more = _name(first.path), _BREACHES[first.breach], f" +{others}" if others else ""
    return Text(
        f"The whole change was discarded: {name} ({why.en}){more}.",
        f"変更全体を破棄しました: {name}（{why.ja}）{more}",
    )


def _reply(reply: Mapping[str, Any]) -> Iterator[str]:
    yield indented(reply.get("summary", ""), 2)
    for point in reply.get("points", ()):
        place = (
            ":".join(str(part) for part in (point["file"], point["line"]) if part) if point["file"] else ""
        )
        yield indented(f"- {place}: {point['text']}" if place else f"- {point['text']}", 2)
    steps = [f"- {step}" for step in reply.get("next_steps", ())]
    yield from _listed(tr("Next:", "次の一手:"), steps, len(steps))


def _listed(title: str, lines: Sequence[str], most: int) -> Iterator[str]:
    if lines:
        yield title
        yield from (indented(line, 2) for line in lines[:most])
    if (rest := len(lines) - most) > 0:
        yield tr(f"  and {rest:,} more, which --json lists", f"  ほか {rest:,} 件（--json ですべて表示）")


def _name(path: str) -> str:
    return path if path.isprintable() else json.dumps(path)
