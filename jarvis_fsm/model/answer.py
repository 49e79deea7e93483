"""What is asked of an agent, and what comes back."""

from dataclasses import dataclass
from enum import StrEnum

from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.text import Text

INSTALL_CLAUDE = "curl -fsSL https://claude.ai/install.sh | bash"


@dataclass(frozen=True, slots=True)
class Question:
    system_prompt: str
    prompt: str
    longest_answer_tokens: int
    web_turns: int = 0  # above 0 it may search the web, and has this many turns
    spare_tokens: int = 0  # what the fire's cap leaves beyond the prompt and the longest answer

    @property
    def whole(self) -> str:
        return f"{self.system_prompt}\n\n{self.prompt}"


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_read_input_tokens: int = 0
    estimated: bool = False

    @property
    def total(self) -> int:
        cache = self.cache_creation_input_tokens + self.cache_read_input_tokens
        return self.input_tokens + self.output_tokens + cache


class Cause(StrEnum):
    """Why a fire has no whole answer. The values are stable codes."""

    NOT_INSTALLED = "not_installed"
    OUTDATED = "outdated"
    LOGGED_OUT = "logged_out"
    CODEX_LOGGED_OUT = "codex_logged_out"
    BILLING = "billing"
    PLAN_LIMIT = "plan_limit"
    RATE_LIMIT = "rate_limit"
    SERVER_ERROR = "server_error"
    CONNECTION = "connection"
    BAD_REQUEST = "bad_request"
    REFUSED = "refused"
    OUTPUT_CAP = "output_cap"
    DEADLINE = "deadline"
    CRASHED = "crashed"
    EMPTY = "empty"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"
    TOO_LONG = "too_long"
    NO_BUDGET = "no_budget"
    TOO_OLD = "too_old"
    QUEUE_FULL = "queue_full"
    NO_TALK = "no_talk"
    NO_ROOM_FOR_MINUTES = "no_room_for_minutes"
    NO_ROOM_FOR_LOOK_UP = "no_room_for_look_up"
    NO_WEB = "no_web"
    NO_ROOM_FOR_READING = "no_room_for_reading"
    RUNAWAY = "runaway"


@dataclass(frozen=True, slots=True)
class Problem:
    cause: Cause
    detail: str = ""  # the agent's own words

    @property
    def text(self) -> Text:
        """The cause and the mend."""
        return _EXPLANATIONS[self.cause] + (f" ({self.detail})" if self.detail else "")

    @property
    def while_retrying(self) -> Text:
        """For a card whose agent has met this, and is about to try again."""
        what = _SETBACKS.get(
            self.cause, Text("The API refused the request.", "API がリクエストを受け付けませんでした。")
        )
        return (
            what + Text(" Trying again…", "再試行しています…") + (f" ({self.detail})" if self.detail else "")
        )

    @property
    def markdown(self) -> Text:
        return Problem(self.cause, as_text(self.detail)).text


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a run ended. What the agent could not count, `uncounted` says, and the core estimates."""

    answer: str = ""
    usage: Usage = Usage()
    problem: Problem | None = None
    uncounted_input: bool = False
    uncounted_output: bool = False
    sources: tuple[Source, ...] = ()


_SETBACKS = {
    Cause.RATE_LIMIT: Text("The API is limiting requests.", "API のレート制限中です。"),
    Cause.SERVER_ERROR: Text("The API is overloaded or down.", "API が混雑または停止しています。"),
    Cause.CONNECTION: Text("The connection to the API was cut.", "API との接続が切れました。"),
}
_EXPLANATIONS = {
    Cause.NOT_INSTALLED: Text(
        "The agent's program cannot be started. Install it, or mend agent.command.",
        "エージェントを起動できません。インストールするか、agent.command を直してください。",
    ),
    Cause.OUTDATED: Text(
        "This claude is too old. Run `claude update`.",
        "claude が古すぎます。`claude update` を実行してください。",
    ),
    Cause.LOGGED_OUT: Text(
        "Claude is not logged in. Run `claude` and log in. A key in its settings.json is not read: put that under agent.env.",
        "Claude にログインしていません。`claude` を実行してログインしてください。settings.json のキーは読まれないので、agent.env に書いてください。",
    ),
    Cause.CODEX_LOGGED_OUT: Text(
        "codex is not logged in. Run `codex login`.",
        "codex にログインしていません。`codex login` を実行してください。",
    ),
    Cause.BILLING: Text(
        "The Claude account cannot be billed. Check its plan or credit.",
        "Claude アカウントに課金できません。プランか残高を確認してください。",
    ),
    Cause.PLAN_LIMIT: Text(
        "The Claude plan's limit is reached. Ask again once it resets.",
        "Claude プランの上限に達しました。リセット後にもう一度どうぞ。",
    ),
    Cause.RATE_LIMIT: Text(
        "The API is limiting requests. Ask again in a moment.",
        "API のレート制限中です。少し待ってもう一度どうぞ。",
    ),
    Cause.SERVER_ERROR: Text(
        "The API is overloaded or down. Ask again in a moment.",
        "API が混雑または停止しています。少し待ってもう一度どうぞ。",
    ),
    Cause.CONNECTION: Text(
        "The connection to the API failed. Check the network and ask again.",
        "API に接続できません。ネットワークを確認してもう一度どうぞ。",
    ),
    Cause.BAD_REQUEST: Text(
        "The API rejected the request. Check agent.model, and run `claude update`.",
        "API がリクエストを拒否しました。agent.model を確認し、`claude update` を実行してください。",
    ),
    Cause.REFUSED: Text(
        "The model declined to answer. Put the request another way.",
        "モデルが回答を断りました。言い方を変えてみてください。",
    ),
    Cause.OUTPUT_CAP: Text(
        "The answer was cut at its length limit. Ask for less, or raise prompt.longest_answer_tokens.",
        "回答が長さの上限で切れました。質問を絞るか、prompt.longest_answer_tokens を上げてください。",
    ),
    Cause.RUNAWAY: Text(
        "The agent printed more than its limit, and was stopped. Try its command in a terminal.",
        "エージェントの出力が上限を超えたため停止しました。そのコマンドをターミナルで試してください。",
    ),
    Cause.DEADLINE: Text(
        "The answer timed out. Ask again, or raise agent.timeout_seconds.",
        "回答が時間切れになりました。もう一度聞くか、agent.timeout_seconds を延ばしてください。",
    ),
    Cause.CRASHED: Text(
        "The agent ended with an error. Try agent.command in a terminal.",
        "エージェントがエラーで終了しました。agent.command をターミナルで試してください。",
    ),
    Cause.EMPTY: Text("The agent gave no answer. Ask again.", "回答が空でした。もう一度どうぞ。"),
    Cause.STOPPED: Text(
        "It was stopped before the answer was whole. Ask again.",
        "回答が終わる前に止められました。もう一度どうぞ。",
    ),
    Cause.INTERRUPTED: Text(
        "Jarvis stopped or the computer slept during the answer. Ask again.",
        "回答中に Jarvis が停止したか、コンピュータがスリープしました。もう一度どうぞ。",
    ),
    Cause.TOO_LONG: Text(
        "The request and the system prompt do not fit tokens_per_fire. Shorten one of them.",
        "依頼とシステムプロンプトが tokens_per_fire に収まりません。どちらかを短くしてください。",
    ),
    Cause.NO_BUDGET: Text(
        "Answers stopped at the token cap. Choose a larger mode, or run `jarvis budget resume`, with `--extra 10000` if no tokens are left.",
        "トークンの上限で回答を止めました。上のモードを選ぶか、`jarvis budget resume` を実行してください（残りがなければ `--extra 10000`）。",
    ),
    Cause.TOO_OLD: Text(
        "The call was too old to answer unasked. Choose “Answer this” if it is still wanted.",
        "呼びかけから時間が経ちすぎました。必要なら「これに答える」を押してください。",
    ),
    Cause.NO_TALK: Text(
        "There is no talk in that time to write minutes of.", "その時間には議事録にする会話がありません。"
    ),
    Cause.NO_ROOM_FOR_MINUTES: Text(
        "The minutes would not fit what is left of the meeting cap. Choose a shorter time, or run `jarvis budget resume --extra N`.",
        "議事録が会議モードの残りトークンに収まりません。範囲を狭めるか、`jarvis budget resume --extra N` を実行してください。",
    ),
    Cause.NO_ROOM_FOR_LOOK_UP: Text(
        "Today's tokens for look-ups are spent. Raise look_up.tokens_per_day in tasks.yaml.",
        "今日のウェブ検索用トークンを使い切りました。tasks.yaml の look_up.tokens_per_day を上げてください。",
    ),
    Cause.NO_ROOM_FOR_READING: Text(
        "Reading the whole meeting would not fit what is left of the meeting cap. Run `jarvis budget resume --extra N`.",
        "会議全体を読むには会議モードの残りトークンが足りません。`jarvis budget resume --extra N` を実行してください。",
    ),
    Cause.NO_WEB: Text(
        "Only the claude backend can search the web.", "ウェブ検索は claude バックエンドでのみ使えます。"
    ),
    Cause.QUEUE_FULL: Text(
        "Too many calls were waiting. Choose “Answer this” if it is still wanted.",
        "順番待ちがいっぱいでした。必要なら「これに答える」を押してください。",
    ),
}
