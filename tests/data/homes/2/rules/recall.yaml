# yaml-language-server: $schema=../schemas/recall.json
#
# Which earlier passages go with a call. They are found by the request's key words: whatever is left of it
# once `stop_words` are taken out. A rare word weighs more than a common one.

# How far back Jarvis may look: all, today or "off".
scope: all

# At most this many passages, each a line or an answer of up to `characters`, with the lines just before and after it.
passages: 3
characters: 200
neighbour_seconds: 30

# A passage must hold this share of the key words' weight: less if the request `refers_back`. Then it must score near the best.
share_percent: 40
referring_share_percent: 15
of_best_percent: 70
# A word in this many lines is too common to count alone, unless the request refers back.
common_lines: 60
# A long word also counts where it is written this much alike, since Whisper varies its spelling.
similarity: 80

refers_back: [
  さっき, 先ほど, さきほど, 先程, 前に, 前回, 以前, この前, この間, こないだ, 先日, 最初, 冒頭, っけ, だった, でした, 言って, 言った, いって, 話した, 話して, 話に, 出た, 出てた,
  決めた, 決まった, 決めました, 決まりました, になった, になりました, にした, 結局, 覚えて, 思い出, 例の,
  earlier, before, previously, again, remember, said, say, mentioned, did, was, were, decided, agreed, we, our,
]

stop_words: [
  の, は, を, が, に, で, と, も, へ, や, か, ね, よ, な, て, た, だ, って, から, まで, です, ます, でした, ました, だった, っけ, かな, んだ, けど, ください, 下さい, くれる, ほしい,
  これ, それ, あれ, この, その, あの, どの, どれ, どこ, どう, どんな, どっち, だれ, 誰, いつ, いくら, いくつ, なに, なん, 何, なぜ, くらい, ぐらい, ここ, について, こと, もの, やつ, ところ,
  する, して, した, してる, してた, します, ある, あった, あります, いる, なる, なった, なって, なり, ない, いい, やる, もう, ちょっと, いって, という, ていう, でしょう, だろう, られ, つけ, かけ,
  教えて, おしえて, 調べて, 説明, 確認, お願い, おねがい, 知りたい, 知って, 分かる, わかる, 思う, 思い出, 覚えて, 言って, 言った, 話, 件, 方, 今, 一度, 内容, 簡単, 詳しく, 意味, 質問, 作って, 考えて,
  さっき, 先ほど, さきほど, 先程, 前, 前回, 以前, この前, この間, こないだ, 先日, 結局, 例, 出た, 出て, 会議, さん,
  a, an, the, of, to, in, "on", at, for, from, by, with, about, and, or, is, are, was, were, be, been, do, does, did, have, has, had, will, would, can, could, should,
  i, me, my, we, us, our, you, your, he, she, it, they, them, this, that, there, what, which, who, when, where, why, how, much, many, s, t, not, up, so, far,
  please, tell, give, show, explain, remind, remember, know, say, said, mentioned, talk, talked, discuss, discussed, earlier, before, again, previously, just, get, go, going, meeting,
]

# In a request that refers back, any of `asks` also finds lines with any of `finds`.
related:
  - {asks: [いくら, 金額, 値段, 価格, 費用, 予算, how much, price, cost, amount], finds: [円, ドル, ユーロ, yen, dollars, euros, pounds]}
  - {asks: [決め, 決ま, 決定, 結論, decide, decided, decision, agreed], finds: [決め, 決ま, 決定, 結論, にしましょう, でいきましょう, decided, decision, agreed]}
  - {asks: [締め切り, 締切, 期限, 納期, いつまで, deadline, due], finds: [締め切り, 締切, 期限, 納期, までに, deadline, due]}

# Words that narrow the search. If nothing is found there, it is widened again.
periods:
  - {words: [今日, きょう, 本日, 今朝, today, this morning], unit: day, back: 0}
  - {words: [一昨日, おととい, the day before yesterday], unit: day, back: 2}
  - {words: [昨日, きのう, yesterday], unit: day, back: 1}
  - {words: [今週, this week], unit: week, back: 0}
  - {words: [先週, last week], unit: week, back: 1}

# "The last ten minutes" is one of `words`, a number and a unit.
lately:
  words: [直近, 直近の, 過去, ここ, この, 最後の, 今の, さっきの, 最近の, last, past]
  minutes: [分間, 分, minutes, minute, mins]
  hours: [時間, hours, hour]
  numbers: {
    一: 1, 二: 2, 三: 3, 四: 4, 五: 5, 数: 5, 十: 10, 十五: 15, 二十: 20, 三十: 30, 四十: 40,
    one: 1, two: 2, three: 3, four: 4, five: 5, few: 5, ten: 10, fifteen: 15, twenty: 20, thirty: 30, forty: 40, half: 0.5, half an: 0.5,
  }
