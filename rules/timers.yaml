# yaml-language-server: $schema=../schemas/timers.json
#
# 「{name}、10分たったら教えて」 sets a timer, and sends nothing. The notice that it gives is `timer` in notifications.yaml.
# In any list, (a|b) stands for either, and (a|) for a part that may be left out.

# How many may run at once, and how far ahead one may be.
most: 20
longest_days: 31
# A ring this long after its time says that it is late.
late_seconds: 60
# One that is this far overdue waits this long before it rings, in case the clock is wrong and is put right.
doubtful_days: 7
confirm_minutes: 10
# For this long after a ring, "stop the timer" means that one, and leaves the others running.
just_rang_seconds: 60

# What a timer is called, and the verbs that set one.
nouns: [タイマー, タイマ, たいまー, アラーム, リマインダー, リマインダ, リマインド, カウントダウン, 目覚まし, timer(s|), alarm(s|), reminder(s|), countdown]
setting: [
  セット, 設定, かけ, 掛け, 入れ, いれ, つけ, 付け, スタート, 開始, 始め, 起動, 回し, 登録, 追加, 仕掛け, 鳴らし, 計っ, 測っ, はかっ, お願い, おねがい, よろしく, 頼む,
  set, set up, start, put, put on, run, add, create, schedule, give (me|us), "(i|we) (need|want)", "(i|we)'d like", "(i|we) (get|have)",
]
# These ask for a timer with a length and nothing else: 「3分計って」.
measuring: [(時間|)(計|測|はか|図)(って|っと|れ), カウント, 数えて, time (me|us|this|it), time, put, give (me|us), on the clock, count (down|)]
# These ask for a reminder whenever a time is named,
reminding: [
  リマインド, 思い出させ, 知らせ, しらせ, お知らせ, 通知, 声(を|)(かけ|掛け), 声がけ, 起こし, おこし, 鳴らし, 合図, アラート, 催促, 念押し,
  (remind|alert|notify|ping|wake|nudge|warn|buzz) (me|us|everyone), wake (me|us) up, give (me|us) a (shout|nudge|ping|heads up|warning), "don't let (me|us) forget", "(remember|don't forget) to",
]
# and with these, Jarvis says so if none is.
need_a_time: [リマインドし, リマインドお願い, remind (me|us) (to|later|tomorrow), remind (me|us) about (it|this|that) later]
# These are said of questions too. They need a time, and nothing else but words that are `quoted`, or the time is `sure`.
telling: [教え, おしえ, 言っ, いっ, 伝え, 呼ん, 止め, ストップ(を|)(かけ|し), 区切っ, tell (me|us), let (me|us) know, call (me|us), stop (me|us), say, ring, beep]
# With one of these, a length said of anything will do: 「10分休憩するから、終わったら教えて」.
at_its_end: [(終わっ|おわっ|時間になっ|時間が来|時間がき|時間来)たら, "when (it's|it is|time's|time is) (up|over)"]
quoted: [って, と, よう, ように, to, that, "it's time"]
# After a length, these do as well: 「10分後に見積もりの件を教えて」.
topics: [の件(を|), のこと(を|)]
# What has one of these is a question, and no subject for a reminder.
questions: [には, 何, なに, どう, どこ, どれ, どの, どんな, 誰, だれ, いつ, なぜ, いくら, いくつ, か(を|)(教|おし), what, "what's", who, which, where, when, why, how, whether, if]
repeating: [毎(日|朝|晩|週|月|時|分), ごとに, おきに, every, daily, weekly, hourly]

cancelling: [
  キャンセル, 忘れ, 止め, とめ, 停止, ストップ, 解除, 取り消, 取消, とりけ, 消し, けし, 削除, 消去, やめ, 中止, 切っ, オフ, クリア, リセット, 終了, いらない, 要らない, 不要, なし, 無し, もう(いい|いいや|大丈夫|結構|けっこう), 終わり, おしまい, 止まっ,
  cancel, stop, delete, remove, clear, kill, turn off, switch off, shut off, dismiss, drop, scrap, end, forget, forget about, never mind, get rid of, "(don't|do not) need",
]
every_one: [全部, ぜんぶ, 全て, すべて, 両方, どっちも, どちらも, みんな, all, both, every]
latest: [さっき, 今の, いまの, 最後, 直前, last, latest, that]
# Asking what is left. These need no noun,
time_left: [
  (あと|後|残り|のこり)(は|、|)(何分|なんぷん|何秒|どれ(くらい|ぐらい|だけ)|(どの|どん)(くらい|ぐらい)), (何分|どれ(くらい|ぐらい)|(どの|どん)(くらい|ぐらい))残って, (残り|のこり)(の|)時間(は|って|、|)(何分|どれ(くらい|ぐらい)|(どの|どん)(くらい|ぐらい)|), (あと|残り)(何分|何秒|どれ(くらい|ぐらい)|(どの|どん)(くらい|ぐらい))(残って|ある|あり),
  how (long|much time|many minutes) (is |are |is there |do (i|we) have |have (i|we) got |)(left|remaining|remains|to go), "how long's left", how much longer, time (left|remaining), remaining time, "how long (do (i|we) have|have (i|we) got)",
]
# and these do.
asking: [
  残り, のこり, 残って, 何分, 何時, いつ, 一覧, リスト, 確認, 状況, 状態, 見せ, 動いて, かかって, 入って, どうなって, (何か|何が|何個|いくつ|)(ある|あり), (セット|設定)(され|して)(てる|ている|る|ある), まだ,
  how (long|much|many), left, remaining, list, show, check, status, any, running, active, "how's", when (does|will|is), what time, (what|which) (timer|alarm|reminder)s, "what are (my|our)", "(what's|what is) (left|remaining)", (何|なに)(が|か|を|)(入って|かかって|(セット|設定|登録)(され|し)て),
]

# Words that may stand around a request and change nothing, beside the `fillers` and `lead_ins` of wake.yaml.
around: [
  は, を, も, の, で, に, が, へ, ね, よ, な, か, だ, って, です, だっけ, っけ, かな, し, して, しと, しよう, します, する, て, てて, と, いて, おいて, といて, とく, る, いる, た, ます, ました, ん, だけど, けど,
  ください, 下さい, ちょうだい, くれ, くれる, くれない, くれます, くれません, ほしい, 欲しい, もらえる, もらえます, もらえない, もらって, いただけます, いい, お願い, おねがい, いたします, よろしく, 頼む,
  もらえません, いただけません, もらいたい, みて, や, わ, さ, とりあえず, 一旦, いったん, 念のため, 大丈夫, 今, いま, 今から, これから, やっぱ, もう, 一度, 一回, みんな, 私, 僕, 俺, だけ, 鳴る, 鳴り, 教えて,
  please, "(can|could|would|will) (you|i|we)", "let's", just, actually, go ahead, thanks, thank you, a, an, the, my, our, another, new, quick, me, us, i, we, you, it, of,
  for, "on", at, is, are, there, do, does, have, got, still, going, doing, looking, go off, "off", ring, until, till, tell me, anymore, any more,
]
# In English, these put a subject after the noun: "a timer for the pasta".
naming: [for, to, about, called, named, labeled, saying, that, so]
# These come off the ends of a reminder's subject.
before_subject: [
  じゃあ, ちょっと, えっと, あと, 悪いけど, ごめん, すみません, 今から, これから, やっぱり,
  please, "(can|could|would|will) you", "let's", okay, ok, hey, and, to, that, about, of, for, called, named, labeled, saying, a, an, the, my, our, another, new, me, us,
]
after_subject: [という, との, を, の, は, に, で, って, と, よう, ように, 用, について, から, ので, please, thanks, thank you, for, for me, "on", and, at]
# These only sound as if they ended in one of those.
whole_endings: [こと, もの, まで, ごと, しよう]

times:
  # Numbers in figures and in kanji are read too.
  numbers: [
    one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen,
    (twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)( one| two| three| four| five| six| seven| eight| nine|),
  ]
  counts: {半: 0.5, a: 1, an: 1, half a: 0.5, half an: 0.5, a half: 0.5, half: 0.5, (a |)quarter of an: 0.25, three quarters of an: 0.75, (a |)couple (of|): 2, (二三|2、3): 3, (数|few|a few): 5}
  # In seconds.
  units: {秒(間|): 1, (分|ふん|ぷん)(間|): 60, 時間: 3600, (sec|second)(s|): 1, (min|minute)(s|): 60, (hr|hour)(s|): 3600, day(s|): 86400, (週間|week|weeks): 604800}
  lengths: ["{count}( more|){unit}"]
  lengths_and_a_half: ["{count}{unit}(半| and a half)", "{count} and a half {unit}"]
  lengths_in_days: ["{count}日後(に|)"]
  # Between the parts of one length, or a day and its time.
  joiners: [と, の, は, に, and, at, "on", next, this]

  # Each part of the day, with the hour at its middle. Of 3:00 and 15:00, the nearer is meant.
  day_parts: {
    (午前|午前中|am|a.m.|a.m): 5, (朝|今朝|morning|in the morning|this morning): 7, (昼|お昼): 13, (午後|pm|p.m.|p.m): 17, (afternoon|in the afternoon|this afternoon): 15,
    (夕方|evening|in the evening|this evening): 18, (夜|晩|今夜|今晩|tonight|night|at night): 22, (深夜|夜中): 25,
  }
  named_hours: {(正午|noon|midday): 12, (真夜中|midnight): 24}
  # With no part of the day, an hour is the next such one. Those before this hour count only when they are this near.
  day_begins_hour: 7
  night_hours: 8
  clocks: [
    "({part}(の|)|){hour}時({minute}分|)", "({part}(の|)|){hour}:{mm}", "{named}",
    "({part} at |){hour}(:{mm}| {mm}| o'clock|)( {part})", "{part} at {hour}(:{mm}| {mm}|)", "{hour} o'clock", "(at|for|when it's|when it is) {hour}(:{mm}| {mm}| o'clock|)( {part}|)",
    "(at |){minute} (minutes |)past {hour}( {part}|)",
  ]
  half_past: ["({part}(の|)|){hour}時半", "half past {hour}( {part}|)"]
  quarter_past: ["(a |)quarter (past|after) {hour}( {part}|)"]
  quarter_to: ["(a |)quarter (to|till) {hour}( {part}|)"]
  minutes_to: ["({part}(の|)|){hour}時{minute}分前"]
  # After a length, these count it back from a time: 「3時の会議の10分前に」.
  earlier: [前(に|になったら|), before, ahead of]

  # What marks a time as the moment to ring, rather than part of the subject. The `sure` ones are said of nothing else.
  sure: [
    (が|)(たっ|経っ|立っ|し|過ぎ|すぎ|経過し)たら, (たて|経て)ば, (後|)に(なっ|成っ)たら, が(来|き)たら, (たっ|経っ)た(ところで|時に|ときに|頃に), (is|are) (up|over), (has|have) (passed|gone by|elapsed),
  ]
  after_length: [(後|ご|あと)(に|で|くらいに|ぐらいに|), (した|たった|経った)(後|あと)(に|で|), from now, later, time]
  before_length: [in, after, in (about|around|exactly|another), あと]
  after_clock: [に, には, (前|過ぎ|すぎ)に, までに, sharp]
  before_clock: [at, by, around, at (about|around), "when it's", when it is, when it gets to]
  # These may stand straight after a time, or before a `sure` one.
  roughly: [くらい, ぐらい, ほど, ごろ, 頃, ちょうど, ぴったり, きっかり, だけ, or so]
  once: [when, once, after]
  # A time or a day beside one of these belongs to the subject: 「10分後の天気」, "a room for Friday".
  subject_after: [の, まで, から, "'s"]
  subject_before: [残り, about, of, by, before, until]

examples:
  - {text: "{name}、10分たったら教えて", expect: timer}
  - {text: "{name}、3時に見積もりの件をリマインドして", expect: timer}
  - {text: "{name}, set a timer for an hour and a half.", expect: timer}
  - {text: "{name}, how long is left?", expect: timer}
  - {text: "{name}、タイマー止めて", expect: timer}
  - {text: "{name}, cancel the timer.", expect: timer}
  - {text: "{name}、タイマーの実装方法を教えて", expect: answer}
  - {text: "{name}、10分でできる料理を教えて", expect: answer}
  - {text: "{name}、3時の会議の議題は？", expect: answer}
  - {text: "{name}, remind me what we decided at 3pm.", expect: answer}
