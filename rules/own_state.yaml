# yaml-language-server: $schema=../schemas/own_state.json
#
# Questions that Jarvis answers about itself, with no tokens. A request is one when it has words from `budget`, `mode` or
# `meeting`, and nothing else but `around`, or the `fillers` and `lead_ins` of wake.yaml.
# In any list, (a|b) stands for either, and (a|) for a part that may be left out.

# 予算 counts only when asked what is left of it, since a meeting has budgets of its own.
budget: [
  (何回|なんかい|何度|何問|いくつ|どれ(くらい|ぐらい|だけ)|(どの|どん)(くらい|ぐらい))(くらい|ぐらい|まで|ほど|)(呼|よ|使|つか|聞|質問|答え|呼び出|読め|お願いでき|頼め),
  (あと|残り|のこり)(、|)(何回|なんかい|何問), (呼べる|使える|質問できる|残り|残りの|呼び出し|呼び出しの|利用|使用)回数, まだ(呼べ|使え|聞け|質問でき|呼んでも|聞いても|使っても|質問しても), 使用量, 利用状況, 使用状況, バジェット, (今日|君|きみ|あなた|自分)の(予算|上限|残量), 上限(まで|に|いっ|行っ|来|き|超え|近), 今日の残り,
  (トークン|予算|上限)(数|量|予算|)(の|は|を|、|って|)(あと|残り|残量|残って|のこり|余って|まだ), トークン(数|量|)(の|は|を|、|って|)(どれ|どの|どん|何割|何パーセント|いくつ|いくら|使っ|使い|消費|今|足り|大丈夫),
  (残り|残りの|あと何|今日の|何)トークン(数|量|), (残り|残りの)予算,
  how many (more |)(calls|questions|times|requests), (calls|questions|requests) (left|remaining), (many|remaining) (more |)tokens, tokens (left|remaining|used), token usage, "(your|today's|token|remaining|daily) (budget|quota|usage)",
  how much (budget|quota), (budget|quota) (left|status|remaining), (out|low) (of|on) (tokens|calls),
]
mode: [
  (何|なに|なん|何の|なんの|どの|どんな|どっちの|今の|いまの|現在の)モード, モード(は|って|を|確認|何|なに|なん|どう|どれ|どっち|教え|今),
  (会議|ミーティング|待機|スタンバイ|学習)モード, (今|いま|現在)(の|は|、|)(どういう|どんな|)(状態|ステータス),
  (what|which|current|your) mode, (in|of) (meeting|standby|learning) mode, (meeting|standby|learning) mode (still |)(on|end), the mode (now|right now), your status,
]
meeting: [
  (始まっ|はじまっ|始め|はじめ|開始し|スタートし)て(から|、|)(もう|今|)(何分|どれ|どの|どん|何時間|(30分|1時間|一時間|2時間)(たっ|経っ|過ぎ|超え)), (開始|スタート)から, 経過時間, (会議|ミーティング|打ち合わせ)の開始(時刻|時間),
  (何分|何時間|どれ(くらい|ぐらい)|(どの|どん)(くらい|ぐらい))(くらい|ぐらい|)(たっ|経っ|たち|経ち|たつ|経つ|経過|やって|続いて|目|話して|喋って|しゃべって|(会議|ミーティング|打ち合わせ)(して|を|やって)),
  (何時|いつ)(ごろ|頃|)(に|から|)(始まっ|はじまっ|始め|開始し|スタートし)た, (何時|いつ)(ごろ|頃|)(に|から|)(始まり|始め|開始し)ました, (何時|いつ)から(やって|話して), 何時(スタート|開始)(だっけ|だった|でした),
  how long (have|has) (we|this meeting|the meeting|this call|the call) (been|gone|run|lasted), how long (has it been |is it |)since (we|the meeting|this meeting) (started|began),
  "(when|what time) did (we|the meeting|this meeting) (start|begin)", how (far|long|many minutes) (are we |)into (the|this) meeting, elapsed time, time elapsed,
  how many minutes (have we been|since we started|in are we), how (much time|many minutes) (has|have) (passed|elapsed|gone by),
]
around: [
  あと, 後, 今, いま, 今日, きょう, 本日, 現在, もう, まだ, あれ, ここまで, わかる, 分かる, わかり, 分かり, も, うちら, 私たち, 僕ら, 俺ら, 我々, みんな, 結局, だいたい, 大体, 中, 入って, この, 会議, ミーティング, 打ち合わせ, 打合せ, モード, 呼び出し, 質問, どん, なる, なり, 君, あなた, 残り, のこり, 残量, 残って, 余って, 何分, 何時間, 何時, 何回, 何, なに, なん, いつ, いくら, いくつ, どれ, どの, どう, くらい, ぐらい, だけ, まで,
  は, が, の, を, に, で, から, って, て, る, いる, た, ます, ました, てる, です, だ, なの, か, かな, っけ, ね, よ, ん, ある, あり, なって, なった, たっ, たつ, たち, 経っ, 経つ, 経ち, 経過, して, した, し, 過ぎ,
  使っ, 使い, 消費, 続く, 終わる, 切れる, 状況, 状態, 確認, 教えて, おしえて, 知りたい, ください, くれる, と, 大丈夫, いけ, 何トークン, 使用, 利用, 上限, 時間, 余裕, 全部, 合計,
  べ, び, え, け, い, っ, ら, られ, せ, でき, 呼べ, 使え, 達し, そう, たっけ, んだ, でしょう, ません, ない, だろう, だった, でした, 可能, 動いて, もらえ, くれ, お願い,
  "(what|how)'s", what, how, when, much, many, long, is, are, do, does, did, have, has, can, could, got, i, we, you, your, my, our, the, this, a, it, there, still, more, any,
  left, remaining, remain, today, now, right now, so far, currently, at the moment, already, for, in, "on", of, use, used, spent, spend, make, ask, call, get, me, tell, show, check, please, and,
  going, running, talking, answer, take, meeting, here, at, until, time, usage, budget,
]

examples:
  - {text: "{name}、あと何回呼べる？", expect: own_state}
  - {text: "{name}、今何モード？", expect: own_state}
  - {text: "{name}、会議始まって何分？", expect: own_state}
  - {text: "{name}, how many calls do I have left?", expect: own_state}
  - {text: "{name}、プロジェクトの予算はあといくら？", expect: answer}
  - {text: "{name}、トークンとは何か教えて", expect: answer}
  - {text: "{name}, what is the mode of 1, 2 and 2?", expect: answer}
