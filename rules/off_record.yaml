# yaml-language-server: $schema=../schemas/off_record.json
#
# 「{name}、今のはオフレコで」 erases what was just said, and sends nothing. To stop listening from now on, see `pause` in commands.yaml.
# In any list, (a|b) stands for either, and (a|) for a part that may be left out.

# Anyone in the room can ask, so it never reaches further back than this.
longest_minutes: 10
# Unless a length is named, it takes the last words, and the talk before them back to a pause this long,
pause_seconds: 60
# but no more than this.
stretch_seconds: 120

# A clause that ends in one of these asks for it, whatever comes before.
secrecy: [
  オフレコ, オフ レコ, おふれこ, オフレコード, オフザレコード, ここだけの(話|秘密), 内緒, ないしょ, 内密, 他言無用, 口外(禁止|しないで),
  (聞|き|聴)かなかったこと, (記録|議事録|ログ|文字起こし|メモ)(に|には|から|からは)(残さないで|載せないで|のせないで|入れないで|書かないで|外して|はずして|抜いて|除いて|省いて|消して|削除),
  記録(は|を|)(しないで|残さないで), off the record, off record, "(from|out of) the (record|transcript)", "(just |)between (us|you and me|ourselves)",
  "(you|we) (never|didn't|did not) (hear|heard) that",
]

# These ask for it only of the talk: with one of `references` or a length, and no other subject unless one of `talk` follows it.
erasing: [
  消(して|しと|せ|そう|す|し), けして, けしと, 削除, 消去, 抹消, カット, 忘れ(て|と|ろ), わすれて, なかったこと, 無かったこと, 秘密, 残さないで, 録音しないで, 捨てて,
  strike, erase, delete, forget, scratch, remove, wipe, redact, scrub, unhear, "(don't|do not) (record|keep|save|log)",
]
references: [
  今の, いまの, 今, さっき, 先ほど, さきほど, 直前, 直近, 最後, 過去, この, その, それ, ここ, あれ,
  that, "that's", this, what, last, past, just, previous,
]
talk: [
  話, はなし, 発言, 会話, やりとり, やり取り, 件, くだり, 部分, ところ, とこ, 一言, 内容, 記録, 録音, (言|い)った(こと|の|やつ), (話|はな)した(こと|の|やつ), やつ,
  "(i|we|he|she|they|was|you) (just |)(said|heard)", bit, part, remark(s|), comment(s|), sentence, line(s|), thing, conversation, exchange, talk, minute,
]

# Words that may stand around the request and change nothing.
around: [
  は, を, も, の, で, に, ね, よ, な, だ, って, です, だよ, だから, なので, ですので, なんで, から, まで, 前, 分, 間, くらい, ぐらい, ほど, だけ, 全部, 全て, すべて,
  して, しと, しろ, しよう, します, する, て, いて, おいて, といて, とく, おく, ください, 下さい, くれ, ほしい, 欲しい, お願い, おねがい, いたします, 頼む, 頼みます, よろしく,
  扱い, ということ, ってこと, とのこと, ちょっと, やっぱり, やっぱ, あ, あっ, ごめん, すみません, 悪いけど, 一応, 念のため, えっと,
  the, of, all, everything, it, is, was, about, or so, please, sorry, oh, oops, actually, okay, ok, thanks, for me, "let's", and, now, "from the (minutes|log|notes)",
]
# With a question mark it needs one of these, or else it only asks whether the talk is secret.
polite: [くれ(る|ない|ます|ません)(か|), (もらえ|いただけ)(る|ない|ます|ません)(か|), もらって, いい(かな|ですか|), でき(る|ます)(か|), "(can|could|would|will) (you|we)", okay, ok]
# With one of these it is talk about the words, or about what is yet to be said.
unless: [
  意味, とは, 英語, 翻訳, 訳して, 語源, 使い方, 言い換え, ここから, これから, 今から, 以降,
  mean(s|ing|), translate, define, explain, how (do|to), what is, "what's", in japanese, from now, from here, about to, going to,
]

# Naming a length: 「今の5分」, "the last thirty seconds". Units are in seconds.
units: {秒: 1, 分: 60, 時間: 3600, second: 1, seconds: 1, minute: 60, minutes: 60, min: 60, mins: 60, hour: 3600, hours: 3600}
counts: {数: 5, 二三: 3, 2、3: 3, few: 5, couple of: 2, half an: 0.5, half: 0.5}

examples:
  - {text: "{name}、今のはオフレコで", expect: off_record}
  - {text: "{name}、今の消しておいて", expect: off_record}
  - {text: "{name}、直近5分の会話を削除して", expect: off_record}
  - {text: "{name}, strike that.", expect: off_record}
  - {text: "{name}、ここからオフレコ", expect: command}
  - {text: "{name}、オフレコの意味は？", expect: answer}
  - {text: "{name}、今のスライドの赤字を消して", expect: answer}
  - {text: "{name}, when does the rail strike end?", expect: answer}
