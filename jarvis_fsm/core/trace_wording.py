"""Why a fire took each step of its trace, in plain words."""

from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.fire import Fire, Step
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.text import Text

_ASKED = Text("A person asked for it.", "操作で依頼されました。")
_BY_REASON = {
    (FireState.HEARD, "timer"): Text("A timer came due.", "タイマーの時間になりました。"),
    (FireState.FILTERED, "more to do"): Text("There was more to read.", "続きを読む必要がありました。"),
    (FireState.RUNNING, "dry_run"): Text(
        "A dry run asks no agent.", "ドライランなのでエージェントは呼びません。"
    ),
    (FireState.POSTED, "no run needed"): Text("No agent was needed.", "エージェントなしで回答しました。"),
    (FireState.POSTED, "timer"): Text("The timer rang.", "タイマーが鳴りました。"),
}
_BY_STATE = {
    FireState.HEARD: Text("The name was heard.", "名前が聞こえました。"),
    FireState.AWAITING: Text("It waited for the rest of the request.", "依頼の続きを待ちました。"),
    FireState.BUDGET_CHECKED: Text("Tokens were set aside.", "トークンを確保しました。"),
    FireState.RUNNING: Text("The agent was asked.", "エージェントに依頼しました。"),
    FireState.POSTED: Text("The answer was whole.", "回答が完成しました。"),
    FireState.RETRACTED: Text("It was taken back.", "取り消されました。"),
}
_UNDONE = Text("The retraction was undone.", "取り消しを元に戻しました。")
_CAUSES = frozenset(Cause)


def step_words(fire: Fire, step: Step) -> Text:
    if step.state is FireState.HEARD and fire.by_request:
        return _ASKED
    if step.reason == "undone":
        return _UNDONE
    if step.state is not FireState.HEARD and step.reason in _CAUSES:
        return Problem(Cause(step.reason)).text
    return _BY_REASON.get((step.state, step.reason)) or _BY_STATE.get(step.state) or fire.reason
