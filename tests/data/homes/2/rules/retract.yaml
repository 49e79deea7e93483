# yaml-language-server: $schema=../schemas/retract.json
#
# "No, not you." A keyword counts only when it is the whole clause, give or take `before` and `after`:
# 「呼んでないよ」 retracts, and 「田中さんはまだ呼んでない」 does not.
# Kanji are compared by their readings in sounds.yaml, so 読んでない and ご反応 work too.

# These retract with or without the name, and Jarvis learns from them.
keywords: [
  誤反応, 誤作動, 誤動作, 誤発火, 誤検知, 誤検出, 誤起動, 誤爆, 呼んでない, 呼んでいない, 呼んでません, 呼んでいません, 呼んでねえ, 呼んでへん,
  呼んだわけじゃない, 呼んだわけではない, 呼んだんじゃない, 呼んだつもりはない, 呼んだつもりじゃない, 呼んだ覚えはない, 呼びかけじゃない,
  呼びかけてない, お呼びじゃない, お呼びでない, 話しかけてない, 話しかけていない, 話しかけたわけじゃない, 黙ってて, 黙っていて, 黙っといて,
  黙ってろ, 黙れ, 今のじゃない, 反応しないで, 反応しなくていい, 反応するな, 出てこないで, 出てこなくていい, 出てくるな, 君じゃない, きみじゃない,
  お前じゃない, おまえじゃない, あなたじゃない, あんたじゃない, 君に言ってない, 君には言ってない, お前に言ってない, お前には言ってない,
  あなたに言ってない, あなたには言ってない, 君に聞いてない, 君には聞いてない, お前には聞いてない, あなたには聞いてない,
  君に言ったんじゃない, 君に言ったわけじゃない, お前に言ったんじゃない, あなたに言ったんじゃない, 君のことじゃない, 呼びかけたわけじゃない,
  not you, false trigger, false alarm, false positive, misfire, "wasn't talking to you", not talking to you, "didn't call you",
  did not call you, "wasn't calling you", "wasn't asking you", not asking you, "didn't ask you", "didn't mean you",
  nobody called you, nobody asked you, no one called you, no one asked you, "wasn't meant for you", not meant for you,
]

# These do the same, but only beside the name.
with_name: [
  黙って, 静かに, 静かにして, 静かにしてて, 引っ込んでて, 引っ込んで, 答えなくていい, 返事しなくていい, に言ってない, には言ってない,
  に言ったんじゃない, に言ったわけじゃない, に聞いてない, には聞いてない, に話してない, 今のなし, 今のはなし, 今の無し, 今のは無し,
  うるさい, 独り言, ひとりごと, こっちの話, 関係ない, 出番じゃない, 口を挟まないで, 割り込まないで, 無視して,
  be quiet, quiet, shut up, hush, stay out of this, go away, go back to sleep, not now, not for you, "wasn't for you",
  "wasn't talking to", not talking to, "didn't call", "wasn't calling",
]

# Beside the name these retract too, but with anything after them they correct the request instead:
# 「ジャービス、違う、B案でまとめて」 fires.
corrections: [違う, 違います, 違った, そうじゃない, 間違い, 間違えた, wrong, "no", nope]

# With no name, these count only as the whole utterance, and teach nothing until you confirm them on the dashboard.
alone: [違う]

# Beside the name these take the answer back and teach nothing.
cancel: [キャンセル, ストップ, 取り消し, 取り消して, やめて, 中止, もういい, なんでもない, 何でもない, やっぱりいい, やっぱいい, stop, cancel, cancel that, never mind, nevermind, forget it]

before: [
  あ, ああ, あっ, え, えっ, いや, いやいや, いえ, いいえ, ううん, おい, ちょっと, ごめん, ごめんね, ごめんごめん, ごめんなさい, すまん, すみません, 悪い, だから,
  今, 今は, 今の, 今のは, 今のも, いまの, いまのは, さっきの, さっきのは, それ, それは, これ, これは, また, 別に, べつに, 誰も, 勝手に, いちいち,
  もう, しばらく, 少し, 君, 君は, 君を, 君のこと, 君のことは, 君には, きみは, お前は, お前のこと, あなたは, あなたを, あなたのことは, ただの, 完全に, 多分,
  oh, ah, oops, sorry, hey, "no", i, we, "i'm", "we're", i was, we were, that, that was, "that's", that is, it was, "it's", this is, a, just, please,
]

after: [
  よ, ね, な, わ, ぞ, さ, や, だ, です, でした, だった, ん, んだ, んです, って, ってば, から, けど, かな, かも, みたい, してる, した, しました, してます,
  ください, 下さい, くれ, くれる, ほしい, 欲しい, いい, sorry, please, again, thanks,
]

# These may join the name to a keyword: 「ジャービスは黙ってて」.
name_particles: [は, を, の, には, に, のこと, のことは, のことを, なんて, なんか, も]

# Beside the name, a clause that sounds this much like a keyword counts, in percent.
similarity: 80

# How long after an answer is posted it can be retracted by voice: plainly, with the name, and by `alone`.
window_seconds: 60
named_window_seconds: 120
alone_window_seconds: 15

examples:
  - {text: "{name}、誤反応", expect: retract}
  - {text: "呼んでないよ", expect: retract}
  - {text: "いや今のじゃない", expect: retract}
  - {text: "{name}違う", expect: retract}
  - {text: "Not you, {name}.", expect: retract}
  - {text: "田中さんはまだ呼んでない", expect: ignore}
  - {text: "違います", expect: ignore}
  - {text: "{name}、違う、B案でまとめて", expect: fire}
  - {text: "{name}、A案とB案は何が違う", expect: fire}
