# yaml-language-server: $schema=../schemas/ng.json
#
# What makes the name a mention, so that Jarvis stays quiet.

# Words straight after the name. The longest match wins, here or in `exceptions`.
# `unless` lists what lifts a pattern, and is [pause] when left out:
#   pause     a comma or full stop after the name
#   request   the sentence asks for something (〜して, 〜ください)
#   question  the sentence is a question
#   pause+request, pause+question   both at once
#   kana+request   the particle runs on in hiragana, as the start of an unlisted word would, and the sentence is a
#                  full request: 「ジャービスはずれ値を除いて」. See `after_particle` and `for_a_person`.
after:
  - {id: tte, words: [って], unless: []}
  - {id: wa, words: [は], unless: [pause, kana+request]}
  - {id: mitai, words: [みたい], unless: []}
  - {id: nitsuite, words: [について, に関して, に関する], unless: []}
  - {id: ttesa, words: [ってさ], unless: []}
  - id: object
    words: [を, という, といえば, と言えば, として, ていう, てさ, てのは]
    unless: []
  - id: particle
    words: [の, に, へ, と, で, も, や, か]
    unless: [pause, kana+request]
  - id: long-particle
    words: [
      が, には, にも, とは, との, とか, でも, への, から, まで, より, なら, なんて, など, だけ, しか, さえ, すら, こそ, ばかり, ばっかり,
      くらい, ぐらい, ほど, ったら, ってば, 以外, 経由, 抜き, なし, 無し,
    ]
  - {id: nanka, words: [なんか], unless: [pause, request]}
  - {id: dattara, words: [だったら], unless: [pause, request]}
  - id: copula
    words: [だ, です, でしょ, じゃ, なの, なん, なんで、, らしい, っぽい, っす, かも, かな]
  - id: suffix
    words: [的, 自体, 自身, 本体, 本人, 用, 側, 風, 系, 製, 版, 向け, 専用, 搭載, 対応, 関連, 関係, 同士, たち, 達, 並み, 頼み, 任せ, 次第, 込み, 入り, 付き]
    unless: [pause]
  - id: compound
    words: [
      開発, 導入, 設定, 機能, 連携, 活用, 利用, 運用, 計画, 構想, 担当, 起動, 再起動, 停止, 実装, 改善, 更新, 本番, 内部, プロジェクト, チーム,
      アプリ, システム, ユーザー, テスト, デモ, アップデート, バージョン, サーバー, インストール, この前, この間, このまえ, このあいだ,
    ]
    unless: [pause, request]
  # With the name these make one longer word: フライデーナイト, "Friday night".
  - id: longer-word
    words: [ナイト, ランド, タウン, シティ, ストリート, モーニング, イブニング, マガジン, クラブ, ワールド, night, nights, morning, afternoon, evening, street]
  - id: event
    words: [セール, バーゲン, キャンペーン, フェア, フェス, パーティー, ショー, スペシャル, sale, sales event, deals, party, special]
    unless: [pause, request]
  # A dropped particle: 「ジャービス(を)使ってみた」.
  - id: dropped-object
    words: [
      使っ, 使う, 使え, 使い, 使わ, 使お, つかっ, 作る, 作った, 作ってる, 作ってて, 作ってみた, 作り始め, 作りたい, 作ろう, 入れた, 入れて, 入れる,
      入れよう, 入ってる, 呼んで, 呼ぶ, 呼んだ, 呼べ, 呼ぼう, 動かし, 立ち上げ, 試し, 買っ, 買う, 止めて, 止めた, 止めと, 消して, 消した, 消しと,
      切って, 切った, 切っと, つけて, つけた, つけと, 起動して, 起動した, 起動しと, 再起動して, 再起動した, 再起動しと, 導入して, 導入した,
      インストールして, インストールした, 見たこと, 知ってる, 知ってます, 知らない, 持って, 触っ, 触る, 見せてあげ, 見せたい, 紹介し, 育て, 直した,
      直してる, 改造し, 気に入, 気にな,
    ]
    unless: [pause+request, pause+question]
  # 「ジャービス(は)便利だよね」.
  - id: dropped-subject
    words: [
      便利, 不便, 賢い, 賢く, かしこい, 優秀, すごい, すごく, すごかっ, すげ, 凄い, 面白い, おもしろい, かっこいい, かわいい, 好き, 嫌い, 欲しい,
      ほしい, いいよ, いいね, いいな, いいです, 良いよ, よかった, 良かった, 最高, 遅い, うるさい, 怖い, 壊れ, 落ちた, 落ちて, 止まっ, 動いて,
      動かな, 調子, 反応し, いらな, 要らな, いる, いない, あったら, 最近, 高かっ, 間違え, 勝手に, いると, いれば, あると, あれば, めっちゃ, 結構, 意外と, なかなか, 全然,
    ]
    unless: [request, pause+question]
  - id: english-verb
    words: [
      is, "isn't", was, "wasn't", has, "hasn't", had, have, are, were, does, "doesn't", did, "didn't", will, "won't", would,
      "wouldn't", can, "can't", cannot, could, "couldn't", should, "shouldn't", may, might, must,
    ]
    unless: [pause, question]
  - id: english-phrase
    words: [
      "'s", "'ll", "'d", and, or, but, to, for, with, without, in, on, at, from, by, as, of, about, into, like, style, vs,
      that, because, if, itself, too, also, just, only, never, always, often, still, already, even, once, said, told, gave,
      got, made, took, went, came, ran, wrote, heard, thought, knew, found, kept, broke, sent, did not, does not, project,
      app, system, team, dashboard, demo,
    ]
    unless: [pause, request]
  - id: english-aside
    words: [
      however, though, for example, for instance, by the way, on the other hand, our assistant, my assistant, the assistant, the ai,
      alexa, siri, which is, which was, which i, which we, who is a, who is the one, unfortunately, apparently,
    ]
    unless: [pause+question, pause+request]

# These begin like a pattern above and are ordinary words: 「ジャービスはやく教えて」.
exceptions: [
  はしょ, はずれ, はやり, はやっ, はいけい, はいぶん, はつおん, はらう, はれ, はかせ, はしら, はばひろ, はさん,
  のど, のうき, のんびり, にがて, にあう, にぶん, とくちょう, とくい, とし, とき, とお, ともだち, でかい, でたらめ, でぐち,
  ものすごく, もちろん, もれ, もとめ, もくてき, やや, やす, やわらか, やりたい, かなら, かえ, かぜ, かち, かたい, かみくだ, かみ砕, へた,
  はやく, はやめ, はやい, はやさ, はじめ, はじま, はなし, はがき, はかっ, はかり, はたして, はてな, はずし, はちがつ, はい、,
  のこり, のこっ, のこし, のちほど, のち程, のせて, のぞい, のばし, のりかえ, のみもの, のみかい,
  にほん, にっ, にている, にてる, にた, にゅ, にちよう, にがつ, にばん, にもつ, にんずう, にじゅう,
  ところで, とりあえず, とりま, とりいそぎ, とりけ, とりひき, とにかく, ともかく, とくに, となり, とちゅう, とうきょう, とても, とけい, とどい,
  できれば, できたら, できるだけ, できる限り, できるかぎり, できるなら, できる範囲, できること, できそう, できあがっ, では, でかけ, でんわ, でんしゃ, でんき,
  もう, もし, もっと, もいちど, もいっかい, も一回, も1回, も一度, も1度, も少し, もくひょう, もくじ, もくよう, もとの, もとに, もどし, もどっ, もじ,
  もんだい, もより, もちもの, やっぱ, やはり, やること, やるべき, やり方, やりかた, やり直, やりなお, やさし, やすい, やすみ, やく, やめ, やれ,
  かん, かいぎ, かいて, かいと, かいせつ, かいけい, かいしゃ, かいもの, かかっ, かかる, かきなお, かき直, かくにん, かけ, かじょう, かぞえ, かえて, かこ, かわり,
  かのう, かよう, かり, かるく, かわせ, かなり, かならず, からあげ, から揚げ, からだ, がぞう, がいよう, がめん, がくしゅう, がっ, へん, へいきん, へらし, へや,
  ならべ, ならび, よりよい, より良い, より詳し, より具体, より簡, より短, よりわかり, より分かり, なんで, なんじ, なんにち, なんようび, なんぷん, なんかい,
  なんかいい, なんか良い, なんか面白, なんかおすすめ, なんかアイデア, なんて言, なんていう, なんて読, なんだっけ, なんとか, なんでも, なんの,
  だいたい, だいじ, だれ, だして, だめな, じゃあ, じゃ、, じゃこれ, ほどほど,
  セールス, ショート, ショール, ランドセル, ランドリー, フェアな, フェアに, ワールドカップ,
  用語, 用意, 用件, 用途, 用紙, 用事, 用例, 側面, 風邪, 風速, 風向, 風呂, 風の強, 風の予, 系列, 系統, 製品, 製造, 製作, 版権, 達成, 的確, 入り口, 付き合,
  対応方法, 対応策, 対応表, 対応状況, 関連する, 関連資料, 関連情報, 関係者, 関係ある, 最近の, いるか, いるもの, 間違えやすい, 使い方, 使い道, 使えそうな, 試しに, 入れ替, 知ってること, 知ってる限り,
  is it, is that, is this, is there, is he, is she, is my, is today, is tomorrow, "isn't it", "isn't that", was it, was that, was there,
  are we, are you, are there, are they, are these, are those, are my, were we, were there, has it, has anyone, has the, have we, have i,
  have you, does it, does this, does that, does the, does anyone, did we, did i, did you, did they, did he, did she, did anyone,
  will it, will i, will we, will you, will the, will there, will my, will this, will that, would you, would it, would that, can you, can i,
  can we, could you, could we, could i, should i, should we, should the, may i, in english, in japanese, in short, in one, in your opinion,
  based on, according to, regarding, using, pls, thoughts, ideas, status, pros, news, minutes, reply, apply, multiply,
]

# `kana+request` does not hold when one of these follows the particle, which shows that it is one…
after_particle: [
  こと, ほう, せい, おかげ, ため, よう, まま, ぶん, あと, まえ, ところ, とき, これ, それ, あれ, この, その, あの, ここ, そこ, どう, どこ, どれ, なに, なん, いつ,
  もう, まだ, まず, また, いま, いったん, いちど, しばらく, ずっと, ちょっと, ちゃんと, とりあえず, すぐ, ぜんぶ, みんな, あんまり, あまり, おいと, おいて, ほっと,
  お願, おねがい, お任せ, やらせ, やって, やる, まかせ, きい, たのん, いい, いら, いる, ある, して, する, つい, つな, とめ, いっしょ,
]
# …or when the request is plainly made of a person.
for_a_person: [てもらって, てもらおう, てもらえば, させて, せて, てみて, てみてください, てあげて, ておいて, といて]

# An English word that ends like this, straight after the name, is its verb: "Jarvis crashed", "Jarvis works".
verb_endings: [ed, s, ly]

# Words straight before the name, which make it part of their phrase.
before: [
  の, この, その, という, っていう, いわゆる, いえば, 言えば, みたいな, 名付けて, これって, それって, あれって,
  だって, 新しい, 新, 通称,
  the, a, an, my, our, your, his, her, their, this, that, about, of, with, without, to, for, from, by, on, in, at, into, than,
  like, as, or, vs, if, when, whether, because, since, is, was, "it's", "that's", "what's", "who's", does, did, can, will, has,
  called, named, call, calls, calling, name, ask, asks, asked, asking, tell, tells, told, use, uses, used, using, try,
  tried, let, have, had, get, got, built, build, made, install, installed, restart, meet, love, know, think, black, casual, every,
]
# The same, unless a request follows the name: 「最後にジャービス、まとめて」.
particles_before: [が, は, を, と, も, や, に, より]

# A person called {name}: "Mr. Jarvis", "Tom Jarvis", "Jarvis Cocker", トム・ジャービス.
people:
  # Straight before the name. A full stop counts only where it is written here.
  titles: [
    mr, mr., mrs, mrs., ms, ms., mx, mx., dr, dr., prof, prof., rev., sgt., capt., lt., mister, miss, missus, madam, madame, sir, dame, lord,
    lady, doctor, professor, reverend, father, pastor, judge, justice, senator, governor, mayor, president, chairman, councillor, director,
    officer, detective, inspector, agent, sergeant, lieutenant, captain, major, colonel, general, coach, nurse, chef, uncle, aunt, auntie,
    ミスター, ミセス, ミズ, ドクター, プロフェッサー, キャプテン,
  ]
  # Straight after the name, and before a pause: 「ジャービス部長、どう思いますか」.
  titles_after: [
    社長, 副社長, 会長, 専務, 常務, 本部長, 部長, 次長, 課長, 係長, 主任, 室長, 所長, 店長, 教授, 准教授, 博士, 医師, 弁護士, 議員, 大使, 監督,
    選手, 先輩, 夫人, 夫妻,
  ]
  # A capitalised word beside the name, or katakana joined to it by a dot, is the rest of a person's name. These are not,
  # nor are the lead-ins, greetings, request openers and words for "not you" in the other files.
  not_names: [
    dear, good, morning, afternoon, evening, night, quick, quickly, question, sure, fine, yep, yup, nah, hay, hiya, howdy, oi, ay, eh, wow,
    whoa, wait, hold, come, actually, finally, first, second, lastly, honestly, seriously, basically, meanwhile, anyways, alrighty, kay,
    plus, maybe, perhaps, exactly, excellent, brilliant, lovely, correct, enough, monday, tuesday, wednesday, thursday, friday,
    saturday, sunday, ヘーイ, ヘー, エイ, オッケ, ハーイ, プリーズ,
  ]

# A sentence that ends like this is a remark, even after 「ジャービス、」.
remark_endings: [
  よ, ね, わ, な, なあ, よね, よな, ぞ, ぜ, さ, じゃん, らしい, かも, もん, のに, だって, んだって, でしょ, んだ, んです, やで,
]

# A sentence that ends like this is a statement, unless a comma follows the name.
statement_endings: [
  た, だ, です, ます, ません, ない, てる, でる, ている, てて, ていて, くて, があって, もあって, すぎて, すぎ, すぎる, そう, みたい, はず,
  と思う, と思って, 気がする, しい, いい, 多い, 悪い, 早い, 速い, 高い, くれた, くれてる, なった, なる, よう, ましょう, し, くれて, けど, けれど, ですが, ますが, から, ので, ててね, くてね, てくれたね,
  大丈夫, 便利, 無理, 不安, 優秀, 次第, だってば, ですってば, やで,
]

# The same for English, anywhere in the sentence.
statement_words: [is, "isn't", was, "wasn't", are, were, has, had, will, "won't", seems, looks, works, needs, went, "doesn't", "didn't"]

# Later in the sentence, these show that the call is being reported, unless the sentence ends in a request.
reported_after: [
  って言, っていう, っていえば, っていって, っていった, ってゆう, って聞, ってきい, ってきく, って頼, ってたの, って呼, って読んで, ってよん, って話しかけ,
  って声, って命令, って指示, って尋ね, って質問, ってお願いし, って叫, って唱え, ってやる, ってやった, ってやれば, って打, って入力,
  と言う, と言え, と言っ, と言わ, と言い, と聞い, と聞く, と聞け, と頼, と呼, と話しかけ, と声, と尋ね, と命令, と指示, とか言, とか聞, とか頼, みたいに言, みたいに呼,
  、みたい, 、って,
]

# After one of these, a request to say something asks for a reminder: 「{name}、3時になったら休憩って言って」.
say_later: [たったら, 経ったら, 分したら, 時間したら, になったら, 分後に, 時間後に, 時に, 時半に]

# A request that ends in one of these reports no call, and is one: 「{name}、担当は佐藤さんっていうの忘れて」.
not_reporting: [覚えて, 忘れて, 消して, メモして]

# Like `reported_after`, but before the name.
reported_before: [
  say, says, said, saying, shout, shouts, shouted, yell, yelled, goes, type, typed, was like, the phrase, the words, the word,
]

# What Whisper writes when nobody speaks. It is neither a call nor context.
noise:
  # A line made only of these.
  stock_phrases: [ん, you]
  # Whisper learned from videos, and writes their last words. `(a|b)` stands for either, and `(a|)` may be left out.
  videos:
    # A line made of these, with nothing else but `around`. 「チャンネル登録の数は増えました」 is talk.
    sign_offs: [
      "(ご視聴|ご覧|最後まで(見て|視聴して))(|、)(いただき|いただきまして|いただいて|頂き|くださり|くださって|くれて|)(|、)(本当に|誠に|どうも|)ありがとう",
      "ご視聴(に|)感謝",
      "チャンネル登録(|と高評価|や高評価|、高評価|・高評価|高評価|といいね|とグッドボタン|とコメント)(|を|も|の方)(|、)(よろしく|お願い|おねがい|お忘れなく|忘れずに)",
      "(高評価|いいね|グッドボタン|コメント)(と|や|、|・|)チャンネル登録(|を|も)(|、)(よろしく|お願い|おねがい|お忘れなく)",
      "チャンネル登録(|を|も)して(ね|ください|いただけると嬉しい|くれると嬉しい)",
      "(高評価|グッドボタン)(|を|も)(よろしく|お願い)",
      "(次|次回|別)の(動画|ビデオ)で(|、)(|また)(お会いしましょう|会いましょう|お会いできる)",
      また次の動画で, また次回の動画で, 次回もお楽しみに, "次(回|)の動画(も|を)お楽しみに", この動画が気に入ったら, この動画が良かったら,
      "(thanks|thank you)(| all| guys| everyone)(| so much| very much| a lot| again) for watching",
      "(please|don't forget to|remember to|be sure to|make sure to|make sure you) (|like and |like, share(|,) and |like, comment(|,) and )subscribe",
      "like(|, share|, comment)(|,) and subscribe",
      "subscribe to (my|our|the|this) channel",
      "(|i'll |i will |we'll )see you (|all |guys )in (the|my|our) next (video|episode)",
      "(if|hope|i hope) you (liked|like|enjoyed|enjoy) (this|the) video",
      "hit the (bell|bell icon|like button|subscribe button|notification bell)",
    ]
    around: [
      それでは, では, じゃあ, また, 皆さん, 皆様, みなさん, 本日も, 本日は, 今日も, 今回も, いつも, 最後まで, 動画を, この動画を, ぜひ, 是非, よければ, よかったら,
      よろしければ, ございました, ございます, お願い, します, いたします, 致します, です, ね, ありがとう, バイバイ, さようなら, おやすみなさい, お楽しみに,
      and, so, well, okay, please, guys, everyone, bye, goodbye, thanks, thank you, this video, the video, my video, for more, videos,
      to my channel, to our channel, to the channel, see you, "i'll see you", next time, soon,
    ]
    # A line that is one of these and a few words more is a subtitler's credit…
    credits: [
      "(subtitles|subtitled|subtitling|subs|captions|captioned|captioning|closed captions|closed captioning|transcription|transcribed|transcript|translation|translated)(| provided| made| created) by",
      "字幕(作成|制作|提供|翻訳|協力|作成者):", 字幕 by, sous-titres réalisés, untertitel der, subtítulos realizados por,
    ]
    # …unless those words have one of these: "Subtitles by Friday".
    not_credited: [
      monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, tomorrow, tonight, noon, then, next, end, week, default, hand,
      me, us, you, him, her, them, is, are, was, were, will, would, please, は, が, を, に, で, ます,
    ]
  # A line is a loop when one phrase, repeated this often, makes up this much of it.
  loop_repeats: 4
  loop_percent: 70

examples:
  - {text: "{name}って便利だよね", expect: ignore}
  - {text: "{name}はやっぱり便利", expect: ignore}
  - {text: "{name}みたいなのが欲しい", expect: ignore}
  - {text: "{name}について話そう", expect: ignore}
  - {text: "{name}ってさ、何ができるの", expect: ignore}
  - {text: "{name}ナイトっていつだっけ", expect: ignore}
  - {text: "{name}使ってみた", expect: ignore}
  - {text: "「{name}、まとめて」と言えば動くよ", expect: ignore}
  - {text: "{name} is the assistant that I built.", expect: ignore}
  - {text: "Mr. {name}, could you sign here?", expect: ignore}
  - {text: "{name}はやく教えて", expect: fire}
  - {text: "{name}, is that right?", expect: fire}
