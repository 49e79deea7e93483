"""The states of the machines. Their tables are in `core.machines`."""

from enum import StrEnum

from jarvis_fsm.model.text import Text


class Mode(StrEnum):
    STANDBY = "standby"
    MEETING = "meeting"
    LEARNING = "learning"

    @property
    def label(self) -> Text:
        return Text(self.value, {"standby": "待機", "meeting": "会議", "learning": "学習"}[self.value])


class FireState(StrEnum):
    HEARD = "heard"
    AWAITING = "awaiting"
    FILTERED = "filtered"
    BUDGET_CHECKED = "budget_checked"
    RUNNING = "running"
    POSTED = "posted"
    RETRACTED = "retracted"
    IGNORED = "ignored"
    BLOCKED = "blocked"
    FAILED = "failed"
    MISSED = "missed"

    @property
    def label(self) -> Text:
        return _FIRE_LABELS[self]


_FIRE_LABELS = {
    FireState.HEARD: Text("heard", "検出"),
    FireState.AWAITING: Text("listening", "聞いています"),
    FireState.FILTERED: Text("queued", "順番待ち"),
    FireState.BUDGET_CHECKED: Text("starting", "開始中"),
    FireState.RUNNING: Text("thinking", "考え中"),
    FireState.POSTED: Text("answered", "回答済み"),
    FireState.RETRACTED: Text("retracted", "取り消し済み"),
    FireState.IGNORED: Text("ignored", "無視"),
    FireState.BLOCKED: Text("blocked", "上限で停止"),
    FireState.FAILED: Text("failed", "失敗"),
    FireState.MISSED: Text("missed", "未回答"),
}


class ListeningState(StrEnum):
    LISTENING = "listening"
    PAUSED = "paused"


class BudgetState(StrEnum):
    OK = "ok"
    WARNING = "warning"
    EXHAUSTED = "exhausted"


class RetentionState(StrEnum):
    CURRENT = "current"
    CONFIRMING = "confirming"
    HELD = "held"


class TimerState(StrEnum):
    RUNNING = "running"
    RUNG = "rung"
    CANCELLED = "cancelled"
    RETRACTED = "retracted"


class Account(StrEnum):
    """Whose tokens a fire spends. Each account has a budget machine of its own."""

    LIVE = "live"
    DRY_RUN = "dry_run"
    LOOK_UP = "look_up"
