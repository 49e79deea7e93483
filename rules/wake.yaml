# yaml-language-server: $schema=../schemas/wake.json
#
# What makes a call: the name, plus a request or a question.
# Lists hold plain words. Width, letter case and drawn-out vowels do not matter, and English
# words match whole. A key that you leave out takes its default; a list replaces the default list.

# The first spelling is what {name} stands for in every other file. Other spellings are found by sound.
names: [ジャービス, Jarvis, ジャーヴィス]

# How closely a word must sound like a name, in percent. See sounds.yaml.
similarity: 80

# Whisper's decoder is also asked how likely the name is, at the start of each utterance and at each suspect word.
# A score is the mean log-probability of the name's tokens: 0 is certain.
acoustic:
  # From here up it is the name, however it was spelt.
  accept_score: -2
  # Where Whisper wrote one of `other_people`, a request needs this much.
  other_people_score: -1
  # Below this, a word that only looks like the name is not.
  reject_score: -4
  # The same for a mode's name, which is scored after the name when the line has a mode marker but is no command.
  mode_score: -1.6
  # `jarvis calibrate` leaves this much room below your worst sample.
  calibration_margin: 0.3
  # At most this many words, each sounding at least this much like the name. Each costs about 30 ms.
  suspects: 2
  suspect_similarity: 40
  # Added to every score from this speech.model, which moves the thresholds above for it alone. More accepts more.
  # A model followed by an engine adds to that on the one engine. These were checked on recordings; any other gets 0.
  model_shifts: {tiny: 0, base: -0.3, small: 0, small ctranslate2: 0.3, large-v3-turbo: 0}

# Never the name, however close they sound. A longer word that holds the name can be listed too, as シリアル for シリ.
never: [サービス, サーヴィス, service, services, chaves]

# Other people's names that sound like it. Take one out if Whisper writes it when you call Jarvis.
other_people: [
  gervais, gervaise, gervase, jervais, chavez, shamus, seamus, jabez, jobs, travis, davis, mavis, marvis, purvis, pervis,
  parvis, parviz, elvis, ジャーヴェイス, ジャーベイス, ジャーヴェス, チャベス, トラビス, トラヴィス, デービス, デイビス, メイビス, マービス, パービス,
]

# Part of the name when they follow it.
honorifics: [さん, くん, 君, ちゃん, 様, さま, 先生, 殿, 氏, san, kun, chan, sama]
not_honorifics: [ちゃんと, さんこう, さんかく, さんか, さまざま, 様々, 様子, 様式, 氏名, san francisco, san diego, san jose]

# May come before the name without changing anything.
lead_ins: [
  ね, ねえ, ねい, おい, な, なあ, へい, やあ, よう, あのさ, あのね, もしもし, はい, はいはい, ほら, さあ, さて, では, それでは, じゃ,
  じゃあ, それじゃ, それじゃあ, んじゃ, で, それで, そしたら, そうしたら, だったら, ところで, ちなみに, あと, あとさ, そうだ,
  そういえば, よし, ごめん, ごめんね, すみません, すいません, 悪い, 悪いけど, 悪いんだけど, ちょっと, オーケー, オッケー, オーケイ,
  いや, やっぱり, ネー, ナー, オーイ, ハイ, ハロー, ok, okay, hey, hi, hello, yo, alright, all right, right, so, now, well, then, and, but, oh, also, sorry,
  excuse me, by the way, anyway, yes, yeah, listen,
]

# Hesitation. A request made only of these waits for the rest.
fillers: [
  あ, ああ, あっ, え, ええ, えっ, えと, えっと, ええと, ええっと, えとね, えっとね, えとですね, えっとですね, あの, あのう, あのさ, あのね,
  あのですね, その, そのう, うん, ううん, ん, んと, うんと, まあ, なんか, なんだっけ, そうだな, そうだね, そうですね, ちょっと, じゃあ,
  um, umm, uh, uhh, er, erm, ah, hmm, hm, well, so, like, you know, let me see, let me think, let's see,
]

# Said to Jarvis, but asking for nothing. They spend nothing.
greetings: [
  ありがと, ありがとう, ありがとうございます, ありがとうございました, どうも, いつもありがとう, 本当にありがとう, サンキュー, 助かった,
  助かる, 助かります, 助かりました, おはよ, おはよう, おはようございます, こんにちは, こんばんは, おやすみ, おやすみなさい, ただいま,
  おかえり, いってきます, 行ってきます, さようなら, さよなら, またね, また明日, バイバイ, はじめまして, よろしく, よろしくお願いします,
  今日もよろしく, お疲れ, おつかれ, お疲れ様, お疲れさま, おつかれさま, お疲れ様です, お疲れさまです, お疲れ様でした, お疲れさまでした,
  ご苦労様, ご苦労さま, 了解, 了解です, わかった, 分かった, わかりました, 分かりました, なるほど, さすが, ナイス, いいね, 完璧, すごい,
  大丈夫, 大丈夫です, 以上, 以上です, thanks, thank you, thanks a lot, thanks so much, thank you so much,
  thank you very much, thanks again, cheers, good morning, good afternoon, good evening, good night, goodbye, bye,
  see you, see you later, good job, great job, nice job, good work, nice work, well done, great, perfect, nice, cool,
  awesome, got it, that's all, that's it, that helps, that's helpful, that's great, that's perfect, hello, hi,
]

# May trail a greeting: 「ありがとうね」.
softeners: [ね, よ, な, や, わ, よね]

# In English with no comma, a final name is a call only after one of these: "what time is it Jarvis".
name_last_after: [
  please, it, me, us, think, now, today, tomorrow, tonight, yesterday, again, down, far, mean, next, week, month, year,
  minutes, options, ideas, points, items, summary, discussion, meeting, agenda, list, up, out, there, here, that, this, english, japanese,
]

request:
  # These ask for something wherever they stand in the sentence.
  words: [ください, 下さい, ちょうだい, 頂戴, お願い, おねがい, 教えて, おしえて, まとめて, 調べて, 説明して, 整理して, 要約して, 翻訳して, 計算して, please,
    覚えておいて, 覚えといて, "覚えて、", 覚えててね, "覚えてて、", 記憶しておいて, 記憶しといて, "記憶して、", 頭に入れておいて, 頭に入れといて, "忘れないで、", 忘れないでね, 忘れないでほしい,
    メモしておいて, メモしといて, メモっといて, "メモして、", 記録しておいて, 記録しといて, 控えておいて, 控えといて,
    忘れていい, 忘れてもいい, 忘れちゃっていい, 忘れて大丈夫, 覚えなくていい, 覚えてなくていい, 覚えておかなくていい, 覚えとかなくていい]
  # …unless one of these comes next: 「教えてくれた」.
  not_followed_by: [くれ, もら, いた, いる, います, る, た, ます, ました, ない, なかった, おいた, おく, おき, あげ, ある, みた, みる, みます, みよう, から, も, は, って, と, した, しました, する, してる, され]

  # A sentence that ends like this asks for something. The longest ending in any list, here or in ng.yaml, decides.
  endings: [
    て, んで, いで, くれ, くれる, くれない, くれます, くれますか, くれません, くれませんか, くれるかな, くれないかな, くれん, もらえる,
    もらえない, もらえます, もらえますか, もらえませんか, もらえるかな, もらっていい, もらってもいい, いただけますか,
    いただけませんか, いただけます, てほしい, て欲しい, でほしい, で欲しい, てほしいんだけど, て欲しいんだけど, てほしいです,
    て欲しいです, てほしいんですが, てほしいんですけど, りたい, りたいです, りたいんだけど, りたいんですが, きたい, したい, 見たい,
    なさい, しろ, せよ, 出せ, 直せ, 探せ, 示せ, 訳せ, 書け, 作れ, 言え, 読め, めろ, べろ, えろ, せろ, げろ, 頼む, たのむ, 頼みます,
    頼める, よろしく, プリーズ, てね, てよ, てな, てや, てよね, んでね, んでよ, いでね, いでよ, くれよ, しろよ, 頼むよ, 頼むね, 頼むわ, 頼んだ, 頼んだよ,
    よろしくね, 忘れていいからね, オフレコで, オフレコでね, オフレコね, オフレコな, オフレコよ, オフレコだよ, オフレコだからね, オフレコですよ, 内緒ね, 内緒でね, 内緒だよ, ここだけの話ね,
  ]

  # An English clause that begins like this asks for something.
  openers: [
    add, analyse, analyze, answer, book, brainstorm, break, bring, calculate, call, cancel, change, check, clarify, close,
    come up, compare, compute, confirm, continue, convert, correct, count, create, define, delete, describe, dismiss, divide,
    "don't", double, draft, draw, edit, elaborate, email, estimate, expand, explain, figure, fill, find, fix, format, generate,
    get, give, go, google, help, highlight, identify, jot, keep, let, "let's", list, look, make, mark, move, multiply, name,
    note, open, organise, organize, outline, pick, plan, play, prepare, prioritize, proofread, propose, pull, put, rank,
    erase, forget, scratch, strike, rate, read, recap, recommend, record, remember, remind, remove, repeat, rephrase, review, rewrite, run, save, say,
    schedule, search, send, set, share, shorten, show, simplify, snooze, sort, spell, split, start, stop, suggest, sum,
    summarise, summarize, take, tell, think, translate, try, turn, update, use, verify, walk, work out, wrap, write,
    i need, i want, "i'd like", i would like, i wonder, "i'm looking", i am looking, we need, can you, could you,
    would you, will you,
  ]

  question_endings: [
    か, かな, かなあ, かね, かしら, かい, っけ, っけな, でしょう, だろう, るの, たの, ないの, なの, うの, いの, くの, すの, は, とは,
    どう, ある, あります, 合ってる, あってる, できる, わかる, 分かる, 聞こえる, 聞こえてる,
  ]

  question_openers: [
    what, whats, when, where, which, who, whom, whose, why, how, hows, any, anything, is, "isn't", are, "aren't", am, was,
    were, do, does, "doesn't", did, "didn't", can, could, will, would, should, shall, may, have, has,
  ]

  question_words: [
    何, なに, なんて, なんで, なんじ, なんだっけ, なんですか, なぜ, いつ, どこ, どちら, どっち, どれ, どの, どんな, どう, 誰, だれ,
    いくら, いくつ, いかが, 何から, どこから, いつから, 誰から,
  ]

  # These contain a question word and ask nothing.
  not_question_words: [
    何でも, なんでも, 何も, なにも, 何か, なにか, 何度も, 何回も, 何時間も, 何日も, 何年も, 何人も, 何となく, 何とか, 何より, いつも, いつでも, いつか, いつの間に,
    どこでも, どこか, どれも, どうも, どうせ, どうやら, どうしても, どうでも, 誰も, 誰でも, 誰か, いくらでも, いくつか, どうにか, どうにでも, 誰より, どこより, あいつ, こいつ,
    そいつ, について, けどう, けどの, などの, ほどの, けどこ,
  ]

  # These start a sentence afresh, so they work like a comma after the name.
  fresh_starts: [これ, それ, あれ, この, その, ここ, 今の, いまの, さっきの, 今日の, 明日の, 次の, ちょっと, ところで, もう一度, もう一回]

  # A clause with one of these has an object of its own, so the name is not its object.
  object_markers: [を]

  # A request that ends like this waits for the rest.
  unfinished: [
    を, の, に, と, が, も, で, へ, や, から, けど, けどさ, けれど, ですが, ので, とか, について, に関して, として, これって, それって, あれって, えと, えっと, あの,
    the, a, an, to, of, and, or, but, my, our, your, um, uh, can you, could you, would you, tell me, give me, show me,
    what is, "what's",
  ]

# Asking for Jarvis's view is a call, though a particle follows the name. `(a|b)` stands for either, and `(a|)` may be left out.
invitations:
  # Takes the name's place in a Japanese request: 「あなたならどうする？」.
  you: あなた
  # After the name, with a question word later on: 「ジャービスならどうする？」.
  suppositions: [なら, ならば, だったら, でしたら, であれば, やったら, "(が|の)(担当|立場|社長|上司|私|僕)(なら|だったら)"]
  # The same, and here any question will do: 「ジャービス的にはあり？」, 「ジャービスとしては？」.
  viewpoints: [
    "として(は|)", "的に(は|)", "(から|の目から|の目で)(見て|みて|見ると|みると|見たら)", "から(すると|したら)", "の(意見|考え|見立て|予想|立場|視点|感覚)(では|だと|としては)",
  ]
  # Where Whisper wrote no question mark, such a question ends in one of these.
  question_endings: [
    どう, いかが, どっち, どちら, どれ, 何点, "(です|ます)か", どうよ, どうするよ, どうなの,
    "が(いい|良い|おすすめ)", "か(|を)(教えて|聞かせて|考えて)(|ください)", かな, だろう,
  ]
  # After a question word, so does the plain form of any verb (「ならどこから手をつける」), unless one of `not_questions` is there.
  verb_endings: [う, く, ぐ, す, つ, ぶ, む, る, ます, "(う|く|す|ぶ|る)の"]
  not_questions: [も, だって, "(る|う|く|す|い|の|た|き|分|秒|日|回|度|人|個)か", くれ]
  # The name, one of `owners`, an opinion and `asking` words: 「ジャービスの意見は？」.
  owners: [の, からの, としての, なりの, 的な]
  # After one of these the opinion may end the sentence: 「ジャービスからも一言」.
  givers: ["(から|からも|からは|も)(|何か|なにか|なんか|最後に|ぜひ)", にも]
  opinions: [
    "(|ご|率直な)(意見|見解|感想|提案|判断|評価|指摘|助言)", "(|お)考え", 見立て, 見方, 予想, 案, おすすめ, お勧め, イチオシ, アドバイス, コメント, アイデア, アイディア,
    一言, ひとこと, ひと言, 補足, 質問, 所感, 懸念(|点), 分析, フィードバック, 気になる(点|こと|ところ), 何か, なにか, なんか,
  ]
  asking: [
    は, を, も, が, 何, なに, 何か, どう, いかが, どっち, どちら, どれ, どんな感じ, ですか, どうかな, どうなの, どうよ, どうでしょう(|か), いかがでしょう(|か),  ぜひ, ちょっと, 一言, "(ある|あります|ありますか|ない?|ないですか|ありませんか|あれば|あったら)",
    "(聞かせて|きかせて|教えて|おしえて|言って|出して|して)(|よ|ね|みて|くれ)", お聞かせ, 一応, 一度, 少し, 簡単に, "(この|その)(件|案|点)(について|)",
    "(聞きたい|ききたい|聞いてみたい|聞いておきたい|聞いときたい|知りたい|伺いたい|お聞きしたい|欲しい|ほしい|もらいたい|いただきたい)(|な|です|ですね|んだけど|んですが|んですけど)", ください, 下さい, ちょうだい, どうぞ, "お願い(|します|できますか)", よろしく,
    "(もらえ|いただけ|くれ|伺え)(る|ない|ます|ません)(|か|かな|でしょうか)", "(|もらって|聞いて)(|も)(いい?|いいですか|いいかな|よろしいですか)",
  ]
  # With one of these, people are wondering about Jarvis among themselves: 「ジャービスならどうするかな」.
  wondering: [
    だろう, でしょうね, かな, かね, かしら, っけ, じゃない, "(する|言う|いう|答える|選ぶ|なる)と思", "か(|を|、)(聞|きい|試|知|気に|見て|わか|分か|考えよ)", "聞いてみ(よ|る|て|ま)", どうだった, どうでした,
  ]
  # In English, the words on each side of the name. The first must open a clause…
  frames:
    - before: ["(what|how|which|which one|which option|where|who) would"]
      after: [do, say, think, suggest, recommend, advise, choose, pick, decide, handle, approach, solve, start, go with,
        fix, improve, change, answer, reply, put, phrase, word, explain, rate, rank, price, prioritize, plan, tackle, deal with]
    - before: ["(what|how|which|which one) does"]
      after: [think, say, reckon, suggest, recommend, advise, prefer, make of, feel, have to say, see this, see it]
    - before: [does, would]
      after: [agree, "have (any|an|a) (opinion|opinions|view|thoughts|ideas|suggestions|comments|advice)", have anything to add, like to add anything]
    - before: ["what('s| is| are| about)", how about, "(let's|can we|could we|i'd like to) (hear|get|have)"]
      after: ["'s (opinion|take|view|thoughts|advice|recommendation|suggestion|perspective|verdict|two cents)"]
    - before: []
      after: ["'s (opinion|take|view|thoughts)?"]
    - before: ["(anything|anything else|a word|a few words|any thoughts|any comments|any ideas|any input|any advice|let's hear|can we hear) from"]
      after: []
  # …and the second must end the sentence, or lead to one of these.
  topics: [about, of, "on", here, in, if, with, for, this, that, it, we, next, first, now, then, too, instead, differently, please]

timing:
  # A bare name waits this long for the request.
  bare_name_seconds: 10
  # Filler or an unfinished request waits this long for the rest.
  unfinished_seconds: 3
  # A request stops growing once it has lasted this long.
  longest_joined_seconds: 20
  # The same call within this time fires once.
  duplicate_seconds: 5
  # For this long after an answer, a line this similar to part of it is taken as the answer read aloud.
  read_aloud_seconds: 300
  read_aloud_similarity: 90
  # Talk this much like an answer, while Jarvis is speaking it or this soon after, is its own voice.
  own_voice_seconds: 3
  own_voice_similarity: 55
  # Talk this much alike on both inputs, this close in time, is kept once.
  other_input_seconds: 1.5
  other_input_similarity: 70
  # An older call is `missed`, and answered only on a click.
  too_old_seconds: 120
  # Calls that may wait behind the one being answered.
  queue: 3

# `jarvis rules check` runs these.
examples:
  - {text: "{name}、今の話をまとめて", expect: fire}
  - {text: "ねぇ{name}明日の予定教えて", expect: fire}
  - {text: "要点を三つに絞って、{name}", expect: fire}
  - {text: "{name}、議事録", expect: fire}
  - {text: "{name}、数字を直して、間違ってるんじゃない？", expect: fire}
  - {text: "{name}、なんで遅れてたんでしょ？", expect: fire}
  - {text: "{name}、この式で合ってる？", expect: fire}
  - {text: "{name}さん、これは何ですか", expect: fire}
  - {text: "{name}, what did we decide?", expect: fire}
  - {text: "{name}", expect: await}
  - {text: "{name}、ありがとう", expect: ignore}
  - {text: "{name}ならどうする？", expect: fire}
  - {text: "{name}の意見は？", expect: fire}
  - {text: "{name}からも一言", expect: fire}
  - {text: "What would {name} do?", expect: fire}
  - {text: "{name}ならできるよ", expect: ignore}
  - {text: "{name}ならどうするかな", expect: ignore}
  - {text: "{name}の意見は参考になった", expect: ignore}
  - {text: "I wonder what {name} would do.", expect: ignore}
  - {text: "ブラック{name}いつだっけ", expect: ignore}
  - {text: "{name}メール書いて", expect: fire}
  - {text: "このサービスの料金を調べて", expect: ignore}
