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

# Beside the name these retract too, but what follows them can change that. A request fires (「ジャービス、違う、B案でまとめて」),
# and a statement marks the answer as wrong (「ジャービス、違う、1,200円だよ」).
corrections: [違う, 違います, 違った, そうじゃない, 間違い, 間違えた, ちゃう, "no", nope]

# Jarvis was called, and its answer is wrong. That takes the answer back, and teaches nothing.
# `(a|b)` stands for either, and `(a|)` may be left out.
wrong:
  # Beside the name these say so by themselves.
  words: [
    "(間違|まちが)(って|えて)(る|いる|ます|います|た|ました)", "誤って(る|いる|ます|います)", "違って(る|いる|ます|います)", 誤り, 誤答, 不正解, 不正確, ハズレ, 嘘, うそ, でたらめ, 勘違い, 誤解, 思い違い, 聞き間違い, 計算ミス, 見当違い, 的外れ, 逆,
    "(全然|全く|まったく|ちょっと|少し|なんか|だいぶ|微妙に)(違う|違うかな|違います)", "違う(と思う|と思います|気がする)",
    "(間違い|まちがい|誤り|ミス)(が|)(ある|あります|あった|ありました|入ってる|混じってる)", "(今|いま|さっき)の(は|)(間違い|まちがい)",
    "古い(|情報|データ|数字|話)", "そんな(こと|話|の|ふうに)(|は)(言って|いって|言ってい|して|話して|決めて|決まって)(ない|ません)",
    "(正しく|合って|あって|合ってい)(ない|ません|ありません)", "正確(じゃ|では)(ない|ありません)", "(事実|実際)と(違う|違います|異なる|異なります)", 訂正,
    "wrong(| answer| number| figure| price| amount| date| day| time| name| person| one)", "false", outdated, out of date, correction, not quite,
    incorrect, inaccurate, untrue, mistaken, mistake, "(not|isn't)(| quite| exactly| really) (right|correct|true|accurate)",
    "(not|isn't) the (right|correct) (answer|number|figure|price|amount|date|day|time|name|person|one)", "not what (i|we|he|she|they) (said|decided|agreed)",
    "(doesn't|does not) (sound|seem|look) (right|correct)", "(can't|cannot) be (right|correct|true)", "don't think (that's|that is|it's) (right|correct|true)",
    "you (have|had|got|gave|used|said) the wrong (answer|number|figure|price|amount|date|day|time|name|person|one)",
    "(i|we|he|she|they) (never (said|decided|agreed)|didn't (say|decide|agree)) (that|so|to that|on that)", "(nobody|no one) said that", "(全然|)違うこと(|を)言って(る|ます)",
    "you(|'ve) (got (it|that|this|the (number|figure|price|amount|date|day|time|name)) (wrong|backwards|mixed up)|made a mistake|misheard)",
  ]
  # Like `corrections`, these say so only after a subject or before the right answer: 「その数字おかしいよ」.
  faults: [
    違うかな, "違く(ない|ね|て)", "(|間)違って(て|いて|まして)", ちゃうで, おかしい, おかしくない, 変, "ずれて(る|いる|ます|います)", "(去年|昨年|先月|先週|昨日|昔|前|以前|前回|別|他|変更前|修正前)の(|(案|資料|会議|件|案件|見積もり|会社)の)(数字|情報|データ|話|値段|金額|価格|予定|日程|案|やつ)(|で)", "そう(じゃ|では)(ない|ありません)",
    "(それ|そっち|その(金額|数字|値段|日|日付|時間|人|案|話|件))(じゃ|では)(ない|ありません)", "合(わない|いません)", "(もう|すでに|)(変更にな|変わ|延期にな|なくな)(った|りました|ってる|ってます)",
    "(|way |a bit )off(| by (a|one|two) (day|days|week|weeks|hour|hours))", "(has|have|was|were) changed", "(old|previous|last year's|last week's) (price|number|figure|date|plan|one)",
  ]
  # What may be called wrong: 「それ違うよ」, 「その金額違います」. After 「{name}、」, so may any noun with one of `links`: 「税率が違うよ」.
  subjects: [
    それ, そこ, そりゃ, 答え, 回答, 返事, 情報, 内容, 説明, 数字, 数, 数値, 金額, 値段, 価格, 単価, 合計, 予算, 計算, 日付, 日にち, 日程, 曜日, 時間, 時刻,
    期限, 締め切り, 納期, 場所, 名前, 担当, 担当者, 人数, 単位, 桁, 日, 値, 額, 点, 話, 部分, 認識, 理解, 解釈, 順番, 訳, 要約, まとめ,
    answer, number, figure, price, amount, total, date, day, time, name, deadline, math, calculation, summary, translation, spelling,
    info, information, data, part, numbers, figures, prices, dates, totals, names,
  ]
  # These may come first too, as may `before`.
  padding: [
    その, この, そこの, あれ, ブー, ブブー, なんか, そうじゃなくて, 全然, 全部, たぶん, 残念, 残念ながら, 惜しい, 申し訳ないけど, 悪いけど,
    かなり, だいぶ, 微妙に, 明らかに, 一部, やっぱり, おそらく, どうも, "(1|2|一|二)(つ|個|点|箇所|か所|桁|日|週間|時間|年)", ひとつ,
    you, "you're", you are, "you've", your, the, actually, all, totally, completely, i think, "i'm afraid",
  ]
  # These join a subject to a keyword. Straight after the name they make it the subject: 「ジャービスは間違ってる」 is a mention.
  links: [は, が, も, "'s", is, are, was, were, "isn't"]
  # These may follow a keyword, as may `after`.
  endings: [と思う, と思います, 気がする, 気がします, ような気がする, んじゃない, んじゃないかな, っぽい, ようです, はず, じゃん, やん, やで,
    じゃないかな, でしょ, でしょう, だろ, やろ, なあ, ねえ, っす, します, もん, それ, そこ, んですが, んですけど, ですが]
  # After a mere "no", a figure with one of these is the right answer, and no new request: 「違う、1,200円」.
  units: [円, 万, 億, 千, ドル, "%", パーセント, 割, 年, 月, 日, 時, 分, 半, 人, 名, 件, yen, dollars, percent, million, am, pm]
  # Where Whisper wrote no pause, the right answer can begin after one of these: 「それ違うよ担当は佐藤さん」.
  sentence_ends: [よ, ね, です, ます]
  # A statement about a figure, or about one of `specifics`, needs no keyword if it has one of `contrasts`
  # (「1,000円じゃなくて1,200円だよ」) or opens with one of `denials` (「いえ、水曜です」). Nor does a contrast of two nouns.
  specifics: [曜, さん, 担当, 今週, 来週, 今月, 来月, 明日, 午前, 午後, 税込, 税抜, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  contrasts: [じゃなくて, じゃなく, ではなくて, ではなく, でなくて, じゃないよ, じゃないです, ではない, "(じゃ|では)ありません", "の(間違い|誤り|はず)", "が(正しい|正解)", "(実際|本当|ほんと)は",
    ", not", "(it's|that's|it is) not"]
  denials: [いや, いえ, いいえ, ううん, 惜しい, 残念, actually, not quite]
  # An objection may also close the line, after a pause or one of these: 「税込みなら1,320円だから違うよ」.
  reasons: [から, ので, んで, けど]
  # These bring in the right answer, and need no other keyword: 「ジャービス、正しくは1,200円」.
  rightly: [正しくは, ただしくは, 正確には, 正解は, 正しいのは, "the (correct|right) (answer|number|figure|price|amount|date|time|name) is"]
  # After a keyword, these begin the right answer: "No, it's 1,200".
  statements: [本当は, ほんとは, 実際は, 実際には, "it's", it is, it was, it should be, "that's", "they're", actually]
  # After a keyword, these ask for another answer, so the line is a call.
  asks_again: [
    もう一回, もう1回, もう一度, やり直し, "(聞きたい|知りたい|聞いた|聞いてる|欲しい|ほしい)のは", "の(こと|ほう|方)です", がいい, でいい, で大丈夫, が欲しい, がほしい,
    i meant, i mean, i asked, redo, once more,
  ]
  # After a keyword, these say that nobody called Jarvis, so it learns: 「違う、田中さんに言ったんだよ」.
  not_called: [
    "に(言った|言ってる|聞いた|聞いてる|話した|話してる|話しかけた)(ん|の|だけ)", "(言った|出した|話した|話してた|話をしてた|話してる|呼んだ)だけ", 雑談, 独り言,
    "(was|were|i'm|we're)(| just) talking (to|about)",
  ]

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
# With no name it must be the whole line, and sound the same. A long keyword may sound only this much like it.
nameless_similarity: 92

# Never a retraction. Whisper writes また for the まだ of 「まだ読んでない」.
never: [また呼んでない, また呼んでいない, また呼んでません]

# From audio, Whisper's decoder is asked about a short line that sounds a little like a keyword.
acoustic:
  # The keywords to ask about, spelt as Whisper would write them. Each must retract by the lists above.
  keywords: [
    ご反応, 誤作動, ご作動, ご発火, 呼んでない, 読んでない, 呼んでません, 呼んだわけじゃない, 今のじゃない, いや今のじゃない, 黙ってて, 反応しないで, 話しかけてない,
    君じゃない, 君には言ってない, 違う, キャンセル,
    not you, false trigger, "I wasn't talking to you", "I didn't call you", never mind,
  ]
  # These are too close to ordinary words, such as 溜まってて, to be taken with no name beside them.
  only_with_name: [黙ってて]
  # At most this many of them, each sounding at least this much like the line. `named_` values hold beside the name.
  suspects: 3
  suspect_similarity: 60
  named_suspect_similarity: 40
  # A keyword must score this much, and be no further than the margin below the words that Whisper wrote.
  lowest_score: -3
  margin: 0.6
  named_margin: 1.6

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
  - {text: "{name}、それ違うよ。1,200円だよ", expect: retract}
  - {text: "{name}、違う、正しくは金曜日", expect: retract}
  - {text: "{name}, that's wrong, it's 1,200", expect: retract}
  - {text: "{name}、それ違うよ。1,200円で計算して", expect: fire}
  - {text: "{name}、この計算間違ってる？", expect: fire}
  - {text: "それ違うよ。1,200円だよ", expect: ignore}
