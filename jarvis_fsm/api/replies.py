"""Reading the reply to an action that may start a call: its answer, what a typed command did, or why neither."""

from jarvis_fsm.api.results import Card, Reply
from jarvis_fsm.api.views import View
from jarvis_fsm.model.answer import INSTALL_CLAUDE, Cause
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.system.language import local

PAUSED = Text(
    "Paused. The microphone stays closed, even after a restart.",
    "一時停止しました。再起動後もマイクは閉じたままです。",
)
_NO_CLAUDE = Text(
    f"There is no answer, because claude is not installed. Run `{INSTALL_CLAUDE}`, and log in.",
    f"claude が見つからないため回答できません。`{INSTALL_CLAUDE}` を実行してログインしてください。",
)
_NOTHING_TO_DO = Text("There was nothing to answer or to do.", "回答や実行の対象がありませんでした。")


def started_fire(view: View) -> View | None:
    """The fire that an action began. Its reply may also list older ones that changed at the same moment."""
    begun = {step["id"] for step in _transitions(view, "fire") if step["from"] == FireState.HEARD}
    return next((fire for fire in view["fires"] if fire["id"] in begun), None)


def read_reply(view: View) -> Reply:
    """Raises `JarvisError` when there is no answer. `view` holds the fire as it was once it had settled."""
    fire = started_fire(view)
    if fire is None:
        return Reply(local(_what_was_done(view)))
    card = answered_card(fire)
    if card.dry_run and any(alert["topic"] == "agent" for alert in view["alerts"]):
        raise JarvisError(_NO_CLAUDE, Cause.NOT_INSTALLED)  # nobody chose this dry run
    return Reply(card.answer, card)


def answered_card(fire: View) -> Card:
    """A settled fire's card. Raises `JarvisError`, with the fire's cause as its code, if it has no answer."""
    card = read_as(Card, fire)
    if card.state is FireState.POSTED:
        return card
    if card.problem:
        raise JarvisError(card.problem.text, card.problem.cause)
    raise JarvisError(card.label, Cause.STOPPED)


def _what_was_done(view: View) -> Text:
    verdicts = {line["verdict"] for line in view["lines"]}
    for step in _transitions(view, "fire"):
        if step["to"] == FireState.RETRACTED:
            return Text(f"Retracted #{step['id']}.", f"#{step['id']} を取り消しました。")
    for record in view["records"]:
        if record["event"] == "job_asked":
            return Text(f"Asked for the {record['job']} job.", f"{record['job']} を依頼しました。")
    if Kind.MODE in verdicts or _transitions(view, "mode"):
        mode = Mode(view["mode"]["state"]).label
        return Text(f"Jarvis is in {mode.en} mode.", f"{mode.ja}モードです。")
    if Kind.COMMAND in verdicts and view["paused"]:
        return PAUSED
    raise JarvisError(_NOTHING_TO_DO, ErrorCode.WRONG_STATE)


def _transitions(view: View, machine: str) -> list[View]:
    return [
        record
        for record in view["records"]
        if record["event"] == "transition" and record["machine"] == machine
    ]
