"""The machines in plain words. Only the page that draws them needs this."""

from dataclasses import dataclass

from jarvis_fsm.core.machines.table import Transition
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.model.text import Text


@dataclass(frozen=True, slots=True)
class MachineWords:
    title: Text
    states: dict[str, Text]
    rows: dict[str, Text]  # by a row's label, or by its trigger where the guard makes no difference

    def of_row(self, row: Transition) -> Text:
        return self.rows.get(row.label) or self.rows[row.trigger]


WORDS = {
    "mode": MachineWords(
        Text("Mode", "モード"),
        {mode: mode.label for mode in Mode},
        {
            "choose_standby": Text("Standby is chosen", "待機を選ぶ"),
            "choose_meeting": Text("Meeting mode is chosen", "会議モードを選ぶ"),
            "choose_learning": Text("Learning mode is chosen", "学習モードを選ぶ"),
            "extend": Text("It is extended, or a call comes near its end", "延長する、または終了間際に呼ぶ"),
            "expire": Text("Its time runs out", "時間切れになる"),
        },
    ),
    "fire": MachineWords(
        Text("A call", "呼びかけ"),
        {state: state.label for state in FireState},
        {
            "pass": Text("It is a call with a request", "依頼のある呼びかけと判定"),
            "wait": Text("The request is still to come", "依頼の続きを待つ"),
            "ignore": Text("It is not a call", "呼びかけではないと判定"),
            "announce": Text("A timer rings", "タイマーが鳴る"),
            "reserve": Text("Tokens are set aside", "トークンを確保"),
            "block": Text("The budget has no room", "予算が足りない"),
            "miss": Text("It is too old, or the queue is full", "古すぎる、または順番待ちが満杯"),
            "fail": Text("It fails or is stopped", "失敗または中止"),
            "start": Text("The agent is asked", "エージェントに依頼"),
            "post": Text("The answer is whole", "回答が完成"),
            "yield": Text("There is more to read", "続きを読む必要がある"),
            "reuse": Text("No agent is needed", "エージェントなしで回答"),
            "retract": Text("It is taken back", "取り消す"),
            "undo [has_answer]": Text("Undo, when it has an answer", "元に戻す（回答あり）"),
            "undo [was_blocked]": Text("Undo, when it was blocked", "元に戻す（上限で停止していた）"),
            "undo [had_failed]": Text("Undo, when it had failed", "元に戻す（失敗していた）"),
            "undo": Text("Undo, when it has no answer", "元に戻す（回答なし）"),
        },
    ),
    "budget": MachineWords(
        Text("Budget", "予算"),
        {
            "ok": Text("enough left", "余裕あり"),
            "warning": Text("running low", "残りわずか"),
            "exhausted": Text("stopped at the cap", "上限で停止"),
        },
        {
            "review [past_warning_line]": Text(
                "Spending reaches the warning line", "使用量が警告ラインに達する"
            ),
            "review [well_within_cap]": Text(
                "A new day, or a higher cap", "日付が変わる、または上限が増える"
            ),
            "refuse": Text("A call does not fit", "呼びかけが残りに収まらない"),
            "resume [well_within_cap]": Text("It is resumed with plenty left", "余裕のある状態で再開"),
            "resume [has_room]": Text("It is resumed with little left", "残りわずかで再開"),
        },
    ),
    "listening": MachineWords(
        Text("Listening", "聞き取り"),
        {"listening": Text("listening", "聞いています"), "paused": Text("paused", "一時停止中")},
        {"pause": Text("It is paused", "一時停止する"), "resume": Text("It is resumed", "再開する")},
    ),
    "lesson": MachineWords(
        Text("A learned rule", "学習したルール"),
        {
            "gathering": Text("gathering cases", "事例を収集中"),
            "proposed": Text("proposed", "提案中"),
            "active": Text("in use", "適用中"),
            "removed": Text("removed", "削除済み"),
        },
        {
            "learn [is_harmless]": Text(
                "Enough cases, and no past verdict changes", "事例が揃い、過去の判定も変わらない"
            ),
            "learn": Text(
                "Enough cases, but a past verdict would change", "事例は揃ったが、過去の判定が変わる"
            ),
            "accept": Text("It is accepted", "承認する"),
            "withdraw": Text("An undo leaves too few cases", "元に戻して事例が不足"),
            "remove": Text("It is removed", "削除する"),
            "restore [was_proposed]": Text("It is restored as a proposal", "提案として復元する"),
            "restore": Text("It is restored", "復元する"),
        },
    ),
    "microphone": MachineWords(
        Text("Microphone", "マイク"),
        {
            "opening": Text("opening", "準備中"),
            "listening": Text("listening", "聞いています"),
            "no_signal": Text("no signal", "無音"),
            "unavailable": Text("unavailable", "使用不可"),
            "paused": Text("paused", "一時停止中"),
        },
        {
            "open": Text("The device opens", "デバイスが開く"),
            "lose": Text("The device cannot be reached", "デバイスに接続できない"),
            "flatline": Text("Only silence comes in", "無音が続く"),
            "sound": Text("Sound comes back", "音が戻る"),
            "pause": Text("It is paused", "一時停止する"),
            "resume": Text("It is resumed", "再開する"),
        },
    ),
    "process": MachineWords(
        Text("A process", "プロセス"),
        {
            "stopped": Text("stopped", "停止中"),
            "starting": Text("starting", "起動中"),
            "idle": Text("idle", "待機中"),
            "busy": Text("busy", "処理中"),
        },
        {
            "start": Text("It is started", "起動する"),
            "settle [is_running]": Text("It comes up", "起動に成功"),
            "settle": Text("It does not come up", "起動しない"),
            "use": Text("It is given work", "処理を始める"),
            "release": Text("The work ends", "処理が終わる"),
        },
    ),
    "retention": MachineWords(
        Text("Erasing old talk", "古い会話の消去"),
        {
            "current": Text("up to date", "消去済み"),
            "confirming": Text("checking the clock", "時計を確認中"),
            "held": Text("held back", "保留中"),
        },
        {
            "sweep [is_large]": Text("Far more has expired than usual", "期限切れがいつもより大幅に多い"),
            "sweep [is_unconfirmed]": Text(
                "The clock or the time limit has leapt", "時計か保存期間が大きく変わる"
            ),
            "sweep [is_sure]": Text("Nothing is unusual", "異常なし"),
            "sweep [is_small]": Text("Little has expired after all", "期限切れが少量に戻る"),
            "release": Text("A person says to erase", "消去を指示する"),
        },
    ),
    "timer": MachineWords(
        Text("A timer", "タイマー"),
        {
            "running": Text("running", "計測中"),
            "rung": Text("rung", "通知済み"),
            "cancelled": Text("cancelled", "キャンセル済み"),
            "retracted": Text("retracted", "取り消し済み"),
        },
        {
            "tick": Text("Its time comes", "時間になる"),
            "cancel": Text("It is cancelled", "キャンセルする"),
            "retract": Text("Its card is taken back", "カードを取り消す"),
            "undo": Text("Its card is restored", "カードを元に戻す"),
        },
    ),
}
