# yaml-language-server: $schema=../schemas/off_record.json
#
# 「{name}、今のはオフレコで」 erases what was just said, and sends nothing. To stop listening from now on, see `pause` in commands.yaml.
# In any list, (a|b) stands for either, and (a|) for a part that may be left out.

# Anyone in the room can ask, so it never reaches further back than this.
longest_minutes: 10
# Unless a length is named, in the `times` words of timers.yaml, it takes the last words, and the talk before them back to a pause this long,
pause_seconds: 60
# but no more than this.
stretch_seconds: 120

# One of these asks for it, whatever comes before. After it may come words of `around`, any hiragana, or a reason,
secrecy: [
  オフレコ, オフ レコ, おふれこ, オフレコード, オフザレコード, ここだけ(の話|のはなし|の秘密|にし|で(お願い|頼む|よろしく)), この場(限り|だけの話), (外|外部|社外|よそ|他|他の人|誰)(に|には|にも|では)(出さ|漏らさ|もらさ|言わ|話さ)ないで,
  内緒, ないしょ, 内密, 他言無用, 口外(禁止|しないで),
  (聞|き|聴|言わ|いわ)(か|)なかったこと, 聞いてないこと, (記録|録音|メモ|文字起こし)(は|を|)(しないで|しなくていい|せんといて|残さないで|なし|無し|禁止),
  (記録|議事録|ログ|文字起こし|メモ|履歴)(に|には|は|)(残さ|載せ|のせ|入れ|いれ|書か|含め|取ら|とら)(ないで|ないように|なくていい|ず),
  (記録|議事録|文字起こし)(から|からは)(外し|はずし|抜い|除い|省い|落とし|消し|削っ|削除|除外|カット),
  off the record, off record, "(shouldn't|should not|mustn't|can't) (be|go) (on the record|in the (minutes|notes|transcript)|recorded)", "(from|out of|off) the (record|transcript)", "(just |)between (us|you and me|ourselves)", "(stay|stays) in (this|the) room",
  "(you|we) (never|didn't|did not) (hear|heard) that", "(that|this|it) (is|was) (confidential|not for the (record|minutes))", "(that|it)'s (confidential|not for the (record|minutes))",
  "(keep|leave) (that|this|it) (out of|off) the (minutes|notes|log)", "(don't|do not) (put|include|write) (that|this|it) (down|in the (minutes|notes|log|record|transcript))",
]
reasons: [から(ね|さ|), ので, なんで, (です|だ)し]
# but none of these.
undoing: [
  (じゃ|では|で)(な(い|く|かった)|ありません), し(ないで|なくて), しない(よ|から), なし, やめ, いらない, どう(いう|し|な|か), なに, ってなん, だっけ, のか, (です|でした)か, とは(な|何), おしえ, まとめ, らしい, みたい, でき(るよ|るん|ない),
]

# These ask for it only of the talk: with one of `references` or a length, and no other subject unless one of `talk` follows it.
erasing: [
  消(して|しと|せ|そう|す|し), けして, けしと, 削除, 消去, 抹消, カット, 忘れ(て|と|ろ), わすれて, なかったこと, 無かったこと, 秘密, 残さな(いで|くていい), 録音しないで, 捨てて, 保存しないで, 覚え(ないで|なくていい), 破棄, 消しちゃ, 忘れちゃ, 非公開,
  strike, erase, delete, forget, scratch, remove, wipe, redact, scrub, unhear, cut, discard, get rid of, "(don't|do not) (record|keep|save|log|store|remember)",
]
references: [
  今の, いまの, (今の|いまの|さっきの)(は|)(なし|無し|ナシ), 今, いま, たった今, さっき, 先ほど, さきほど, 直前, 直近, 最後, 過去, この, その, それ, これ, ここ, あれ,
  the (part|bit), that, "that's", this, what, last, past, just, previous,
]
talk: [
  話, はなし, 発言, 会話, やりとり, やり取り, 件, くだり, 部分, ところ, とこ, 一言, 内容, 記録, 録音, 文字起こし, コメント, 雑談, 失言, 愚痴, 悪口, 陰口, 噂, うわさ, 冗談, 言葉, セリフ, 台詞, 独り言, 説明, 話題, 音声, 情報, 社外秘, 極秘, 機密, 未発表,
  (言っ|いっ|話し|はなし|喋っ|しゃべっ|聞い)(た|てた|ちゃった)(こと|の|やつ|数字|金額|名前|番号), やつ,
  "(i|we|he|she|they|was|you) (just |)(said|heard)", bit, part, remark(s|), comment(s|), sentence, line(s|), thing, conversation, exchange, talk, minute,
]
# Any name may come before one of `said`, and any subject beside one of `topics`.
said: [said, mentioned, discussed, talked about, told us, just told you]
topics: [about, regarding, の話, の件]
# A part of one of these is no talk: 「この資料の最後の部分を消して」.
documents: [資料, スライド, 文章, この文, 文面, 文書, 原稿, メール, コード, ファイル, この表, リスト, 図, ページ, 画像, 写真, 動画, 回答, 答え, 要約, 下書き]
# With none of `talk`, and more to follow, these only drop an idea: 「それは忘れて、別の案を出して」.
dropping: [忘れ, わすれ, forget, scratch]

# Words that may stand around the request and change nothing, beside the `fillers` and `lead_ins` of wake.yaml.
around: [
  は, を, も, の, で, に, ね, よ, な, だ, って, です, だよ, だから, なので, ですので, なんで, から, まで, 前, 分, 間, くらい, ぐらい, ほど, だけ, 全部, 全て, すべて,
  して, しと, しろ, しよう, します, する, て, いて, おいて, といて, とく, おく, ください, 下さい, くれ, ほしい, 欲しい, お願い, おねがい, いたします, 頼む, 頼みます, よろしく,
  扱い, ということ, ってこと, とのこと, っていうこと, ことで, について, やっぱ, 一応, 念のため, 絶対, ちゃんと, すぐ, まるごと, 丸ごと, やばい, しまった, 私, 僕, 俺, が,
  わ, や, ぞ, さ, よう, ように, けど, んだけど, んですけど, んですが, だった, でした, いただき, もらい, たい, ちょうだい, いい, ません, ませんか, でしょうか, まずい, やば, うわ, おっと, とりあえず, 一旦, 申し訳ない, したい, 思(う|います|って), 全員, 皆さん, 方向, 形, 件, 是非, (と|たら)(助か|たすか)(る|ります), (と|たら)(ありがたい|嬉しい|うれしい), る, ます, もらえ, いただけ, かな, なさい, とこう, おこう, (ログ|メモ|履歴|記憶)から,
  the, from, any, of, all, everything, it, is, was, about, or so, please, oops, wait, actually, thanks, thank you, for me, "let's", out, my, our, whole, by the way, go ahead, "i (need|want) you to",
  "from (the|your) (minutes|log|logs|notes|memory|history)",
]
# With a question mark it needs one of these, or else it only asks whether the talk is secret.
polite: [消せ(る|ます|ない|ません)(か|), くれ(る|ない|ます|ません)(か|), (もらえ|いただけ)(る|ない|ます|ません)(か|), もらって, いい(かな|ですか|), でき(る|ます)(か|), "(can|could|would|will) (you|we)", okay, ok]
# A sentence with one of these is talk about the words, or about what is yet to be said.
unless: [
  意味(は|を|って), オフレコとは, 英語(で|に), 翻訳して, 訳して, 言い換えて, ここから, これから, 今から(の|は|話|言|オフレコ|しばらく), 以降,
  mean(s|ing|), translate, define, explain, how (do|to), what is, "what's", in japanese, from now, from here, about to, going to,
]

examples:
  - {text: "{name}、今のはオフレコで", expect: off_record}
  - {text: "{name}、今の消しておいて", expect: off_record}
  - {text: "{name}、直近5分の会話を削除して", expect: off_record}
  - {text: "{name}, strike that.", expect: off_record}
  - {text: "{name}、ここからオフレコ", expect: command}
  - {text: "{name}、オフレコの意味は？", expect: answer}
  - {text: "{name}、今のスライドの赤字を消して", expect: answer}
  - {text: "{name}、それは忘れて、別の案を出して", expect: answer}
  - {text: "{name}, forget what I just told you.", expect: off_record}
  - {text: "{name}, forget what I told you about Acme.", expect: facts}
  - {text: "{name}, when does the rail strike end?", expect: answer}
