# yaml-language-server: $schema=../schemas/own_state.json
#
# Questions that Jarvis answers about itself, with no tokens. A request is one when it has words from `budget`, `mode` or
# `meeting`, and nothing else but `around`. In any list, (a|b) stands for either, and (a|) for a part that may be left out.

# 予算 alone is left to the agent, since a meeting has budgets of its own.
budget: [
  (何回|なんかい|何度|何問|どれ(くらい|ぐらい|だけ)|どの(くらい|ぐらい))(くらい|ぐらい|まで|ほど|)(呼べ|よべ|読め|使え|つかえ|聞け|質問でき|答えられ|呼び出せ),
  (呼べる|使える|質問できる|残り|残りの|呼び出し|呼び出しの)回数, まだ(呼べ|使え), トークン(数|量|予算|)(の|は|を|、|って|)(あと|残り|残量|残って|のこり|どれ|どの|いくつ|いくら|使っ|使い|消費|まだ|今), (残り|残りの|あと何|今日の)トークン, 使用量, (今日|君|きみ|あなた|自分)の(予算|上限|残量), (予算|上限)の(残り|残量), バジェット,
  how many (more |)(calls|questions|times|requests), (calls|questions|requests) (left|remaining), (many|remaining) (more |)tokens, tokens (left|remaining|used), token usage, "(your|today's|token|remaining|daily) (budget|quota|usage)",
  how much (budget|quota), budget (left|status),
]
mode: [
  (何|なに|なん|何の|なんの|どの|どんな|どっちの|今の|いまの|現在の)モード, モード(は|って|を|確認), (会議|待機|学習)モード(中|になって|なの|かな|ですか|だっけ|は|って),
  (what|which|current|your) mode, (in|of) (meeting|standby|learning) mode, (meeting|standby|learning) mode (on|end),
]
meeting: [
  (会議|ミーティング|打ち合わせ|打合せ)(が|は|を|の|、|)(始まって|はじまって|始めて|はじめて|開始して|開始から|スタートして|経過時間|開始時刻|開始時間), (始まって|はじまって|始めて|開始して|開始)(から|、|)(何分|どれ|どの|何時間),
  (何分|何時間|どれ(くらい|ぐらい)|どの(くらい|ぐらい))(くらい|ぐらい|)(会議|ミーティング|打ち合わせ|話)(して|を|やって), 経過時間,
  (会議|ミーティング|打ち合わせ)(が|は|って|、|)(もう|今|)(何分|何時間|どれ(くらい|ぐらい)|どの(くらい|ぐらい))(くらい|ぐらい|)(たっ|経っ|経過|やって|続いて|目),
  (会議|ミーティング|打ち合わせ)(が|は|って|、|)(何時|いつ)(に|から|)(始まっ|はじまっ|始め)た,
  how long (have|has) (we|this meeting|the meeting|this call|the call) (been|gone|run|lasted), how long since (we|the meeting|this meeting) (started|began),
  "(when|what time) did (we|the meeting|this meeting) (start|begin)", how (far|long|many minutes) (are we |)into (the|this) meeting, elapsed time, time elapsed,
  how many minutes (have we been|since we started),
]
around: [
  あと, 後, 今, いま, 今日, きょう, 本日, 現在, もう, まだ, この, 君, あなた, 残り, のこり, 残量, 残って, 余って, 何分, 何時間, 何時, 何回, 何, なに, なん, いつ, いくら, いくつ, どれ, どの, どう, くらい, ぐらい, だけ, まで,
  は, が, の, を, に, で, から, って, て, る, いる, た, ます, ました, てる, です, だ, なの, か, かな, っけ, ね, よ, ん, ある, あり, なって, なった, たっ, たつ, たち, 経っ, 経つ, 経ち, 経過, して, した, し, 過ぎ,
  使っ, 使い, 消費, 続く, 終わる, 切れる, 状況, 状態, 確認, 教えて, おしえて, 知りたい, ください, くれる, ちなみに, ところで, えっと, と, 大丈夫, いけ,
  "(what|how)'s", what, how, when, much, many, long, is, are, do, does, did, have, has, can, could, got, i, we, you, your, my, our, the, this, a, it, there, still, more, any,
  left, remaining, remain, today, now, right now, so far, currently, at the moment, already, for, in, "on", of, use, used, spent, spend, make, ask, call, get, me, tell, show, check, please, and,
  going, running, talking, meeting, here, at, until, time, usage, budget,
]

examples:
  - {text: "{name}、あと何回呼べる？", expect: own_state}
  - {text: "{name}、今何モード？", expect: own_state}
  - {text: "{name}、会議始まって何分？", expect: own_state}
  - {text: "{name}, how many calls do I have left?", expect: own_state}
  - {text: "{name}、プロジェクトの予算はあといくら？", expect: answer}
  - {text: "{name}、トークンとは何か教えて", expect: answer}
  - {text: "{name}, what is the mode of 1, 2 and 2?", expect: answer}
