"""Telling a terminal what happens, as it happens."""

from collections.abc import Iterable
from datetime import datetime

from jarvis_fsm.core.effects import Effect, FireStepped, Log
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.text import Text
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import indented, show, tr

STATE_STYLES = {
    FireState.POSTED: "green",
    FireState.IGNORED: "dim",
    FireState.FAILED: "red",
    FireState.BLOCKED: "red",
}
_MACHINES = {
    "mode": Text("mode", "モード"),
    "budget": Text("budget", "予算"),
    "listening": Text("listening", "聞き取り"),
}


def narrate(effects: Iterable[Effect]) -> None:
    """Tell what happened: each line heard, each fire as it settles, and each pause and change of mode or budget."""
    for effect in effects:
        match effect:
            case Log({"event": "utterance", "spoken_at": str(at), "text": str(text)}):
                show(f"{datetime.fromisoformat(at):%H:%M:%S}  {text}")
            case Log({"event": "transition", "machine": "mode" | "budget" | "listening"} as record):
                machine = local(_MACHINES[record["machine"]])
                show(
                    f"{datetime.fromisoformat(record['ts']):%H:%M:%S}  ⇒ {machine}: {record['from']} → {record['to']}",
                    "yellow",
                )
            case Log({"event": "rule_learned" | "rule_proposed" | "notice"} as record):
                show(
                    indented(f"⇒ {record['event']}: {record.get('pattern') or record['notice']}", 10),
                    "yellow",
                )
            case FireStepped(fire) if not fire.open or fire.retraction:
                _narrate_fire(fire)


def _narrate_fire(fire: Fire) -> None:
    heading = f"→ #{fire.id} {local(fire.state.label)}"
    if fire.state is FireState.IGNORED:
        heading += f": {local(fire.reason)} {fire.rule}"
    elif fire.state is not FireState.RETRACTED:
        heading += f": {fire.request} ({fire.tokens:,} {tr('tokens', 'トークン')})"
    show(indented(heading, 10), STATE_STYLES.get(fire.state, "yellow"))
    if fire.state is not FireState.RETRACTED:
        for text in filter(None, (fire.answer, local(fire.problem.text) if fire.problem else "")):
            show(indented(text, 12))
