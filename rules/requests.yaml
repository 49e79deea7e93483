# yaml-language-server: $schema=../schemas/requests.json
#
# How a request is understood: which meeting it means, whether it needs all of that meeting, and whether it asks for minutes.
# In any list but `periods`, (a|b) stands for either, and (a|) for a part that may be left out.

when:
  # What fills the slots in the forms below. {year}, {month}, {day} and {count} also take digits and kanji numerals.
  # {which_week} and {which_month} take the words of `periods`, here and in recall.yaml. {word} is any one word.
  meetings: [
    会議, 打ち合わせ, 打合せ, 打合わせ, ミーティング, mtg, 定例(会|会議|), 朝会, 朝礼, 夕会, 会合, 面談, 商談, 話し合い, 委員会, 理事会, 役員会, 総会, 例会, レビュー, キックオフ, カンファ(レンス|), ゼミ,
    meeting(s|), call, session, sync, standup, stand up, review, catch up, check in, huddle, kickoff, retro, discussion, conversation,
  ]
  months: {
    january: 1, february: 2, march: 3, april: 4, may: 5, june: 6, july: 7, august: 8, september: 9, october: 10, november: 11, december: 12,
    jan: 1, feb: 2, mar: 3, apr: 4, jun: 6, jul: 7, aug: 8, sep: 9, sept: 9, oct: 10, nov: 11, dec: 12,
  }
  weekdays: {
    月曜: 1, 火曜: 2, 水曜: 3, 木曜: 4, 金曜: 5, 土曜: 6, 日曜: 7, 月曜日: 1, 火曜日: 2, 水曜日: 3, 木曜日: 4, 金曜日: 5, 土曜日: 6, 日曜日: 7,
    monday: 1, tuesday: 2, wednesday: 3, thursday: 4, friday: 5, saturday: 6, sunday: 7,
  }
  ordinals: {
    first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10, eleventh: 11, twelfth: 12,
    thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16, seventeenth: 17, eighteenth: 18, nineteenth: 19, twentieth: 20,
    twenty first: 21, twenty second: 22, twenty third: 23, twenty fourth: 24, twenty fifth: 25, twenty sixth: 26, twenty seventh: 27,
    twenty eighth: 28, twenty ninth: 29, thirtieth: 30, thirty first: 31,
  }
  counts: {a: 1, one: 1, two: 2, a couple of: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, ひと: 1, ふた: 2}
  periods:
    - {words: [先々週, 先先週, the week before last], unit: week, back: 2}
    - {words: [一昨昨日, 一昨々日, さきおととい], unit: day, back: 3}
    - {words: [おとつい, day before yesterday], unit: day, back: 2}
    - {words: [先々月, 先先月, the month before last], unit: month, back: 2}
    - {words: [先月, last month], unit: month, back: 1}
    - {words: [今月, this month], unit: month, back: 0}

  # The ways to name a time.
  dates: [
    "({year}年|){month}月(の|){day}日(の|){weekday}", "({year}年|){month}月(の|){day}日", "{month}(月{day}日|/{day}) (月|火|水|木|金|土|日)",
    "({year}/|){month}/{day}", "{which_month}(の|){day}日", "{day}日", "({year}年|){month}月",
    "{month_name}( the|) {ordinal}", "{month_name}( the|) {day}(st|nd|rd|th|)", "{month_name} {day}(th|st|nd|rd|)(,|) {year}",
    "(the |){ordinal} of {month_name}", "(the |){day}(st|nd|rd|th|)( of|) {month_name}", "{day}(th|st|nd|rd|) {month_name} {year}",
    "the {day}(st|nd|rd|th)", "the {day}(st|nd|rd|th) of {which_month}", "on the {ordinal}", "in {month_name}",
  ]
  days_of_the_week: ["{weekday}", "{which_week}(の|'s| on|) {weekday}", "{weekday}( of|) {which_week}"]
  past_days_of_the_week: ["(last|this past) {weekday}", "(この前|この間|こないだ|前回|先日)の{weekday}"]
  days_ago: ["{count}日前", "{count} day(s|) (ago|back)"]
  weeks_ago: ["{count}週(間|)前", "{count} week(s|) (ago|back)"]
  months_ago: ["{count}(か|ヶ|ケ|カ|ヵ|箇|)月前", "{count} month(s|) (ago|back)"]
  last_meeting: [
    前回, "(前回|この前|この間|こないだ|先日|前|直前)の({word}|){meeting}",
    "(the |our |)(last|previous|prior) {meeting}", "(the |our |)(last|previous) {word} {meeting}", last time, the last time we (met|spoke|talked),
  ]
  meeting_before_last: [前々回, 前前回, "前の前の{meeting}", "(the |){meeting} before last", (the |)time before last, "second (to |)last {meeting}"]
  meetings_ago: ["{count}回前", "{count}(つ|個)前の{meeting}", "{count} {meeting} (ago|back)"]

  # A time is not that of an earlier meeting when it comes straight after one of `never_after`, or before one of `never_before`.
  never_after: [
    (来週|再来週|来月|再来月|来年|毎週|毎月|隔週|次|今度|次回)(の|), 名, 手, 目の, 事, 午, 以,
    next, coming, every, each, by, until, till, before, due( on|), ahead of, next week('s| on|), in time for, (prepare|ready|bring|agenda) (for|to), when (was|is) the, "(is|'s) (the|our) {meeting} on",
  ]
  never_before: [間, 後, 以内, 目, 分, ごと, 前, "の{meeting}(まで|に向け|の準備|の前に|は何時|って何時)", next week, of next, (slide|page|floor|item|point|option|one|question|topic|time|day|try|round|version|quarter)]

  # A date or a day of the week is that of a meeting when it comes straight after one of `meeting_after`, or before one of `meeting_before`.
  meeting_after: [
    "(what|much|many)( {word}|) did we (say|agree on)", (what|everything|things) we (said|agreed on),
    "{meeting}( we had| held|) (on|of|from|)", "(minutes|notes|summary|decisions|action items|tasks) (of|from)", "minutes (for|on)", since, compared (to|with), (recap|summarise|summarize), different from,
  ]
  meeting_before: [
    "(の|にやった|にあった|にした|に行った|の朝の|の午前の|の午後の|){meeting}", "の{word}{meeting}", "'s {word} {meeting}", (の|)議事(録|メモ), の(議論|まとめ|要約|決定事項|宿題|時点|内容をまとめ), の話(を|で), 時点,
    (に|は|)(話した|話して|話し合|言って|言った|何て|なんて|何を話|何話|何を決め|何が決ま), (と|に)(比べ|くらべ|比較), から(何|なに|どう|の変|変わ|変更),
    "('s|)( morning's| afternoon's| morning| afternoon| team| staff| board| project| planning| design| budget| sales| client|) {meeting}", "'s (minutes|notes|decisions|action items)",
  ]
  # So it is in a request with one of `talked`, unless the words beside it make it the subject, or one of `plans` stands between the two.
  talked: [
    話し(た|て|ました|合), 言(って|った|いました), 決(め|まっ)た, 決(め|まり)ました, 議論(した|して), (話|案|意見)(が|)出(た|て),
    said, (did|didn't) (we|i|you|they|he|she), say, discuss(ed|), decided, agreed, talked, mention(ed|), covered, came up, raised, happened,
  ]
  subject_after: [は, を, の, 発売, 納期, 締め切り, about, for, to, is, was, be, a, than, or, and, (agree|agreed|settle|settled) on, (pick|picked|choose|chose), did we say, we]
  subject_before: [の, が, を, で, と, って, から, だ, です, か, 発売, 納品, 開始, 締, にする, にした, になっ, まで, 何, あたり, 中, くらい, ぐらい, かか, "に(決まった|決めた)(ん|っけ|よ|の?|?)", "'s", of, for, as, or, is, was, (launch|deadline|release|delivery|date)]
  plans: [する, やる, 出す, 予定, こと, だと, だって, できる, 間に合, なる, to, will, would, should, is, are, was, were, be, can, could, "'d", "'ll", "'re"]

# A request compares then with now when it has one of `changes`, or one of `words` along with an earlier time or one of `then`.
comparing:
  changes: [
    (何|なに|どこ|何か|なにか|どこか)(が|か|)(変わ|かわっ|変更), どう変わ(った|りました|って), 変わった(こと|点|ところ|とこ|の|部分), 変更(点|箇所|された(こと|点|ところ)|になった(こと|点|ところ)),
    what('s| has| have| had|) changed, (what|which) (things|plans|decisions) (have |)changed, anything change(d|), what did we change, what (are|were) the changes,
  ]
  words: [
    比べ, くらべ, 比較, 違(い|う|って), 変わ, 変更, 変化, 差分, 進展, 進んだ, 進捗, 増え, 減っ, 動き, 新し(いこと|い点|く決ま|く出), 更新, アップデート, と同じ,
    compar(e|ed|es|ison|ing), differ(s|ent|ence|ences|), chang(e|ed|es), since, (what's|what is|anything) new, moved, progress, update(s|d|), versus, vs, same as, gone (up|down),
  ]
  then: [以前, この前, この間, こないだ, 先日, 前(と|から|より), 当初, 最初(と|から), than before, from before, since (then|we last|last), originally]

# A request needs the whole meeting when it has:
# - one of `every`, and one of `of_the_talk` or `personal`: "list every supplier that was mentioned";
# - one of `overviews` and one of `this_meeting`, and no topic: "summarise this meeting for the auditors";
# - one of `overviews`, `kinds` or `personal`, and no subject in that clause: "what have we decided?";
# - one of `open_questions`, one of `ourselves` or `of_the_talk`, and no subject at all: "what are we waiting for?".
# A subject is any word that is not a verb and is in none of these lists.
whole_meeting:
  overviews: [
    まとめ, 纏め, 要約, 要点, 要旨, 概要, 概略, あらすじ, あらまし, 振り返, ふりかえ, おさらい, 整理, 総括, サマリ(ー|), ダイジェスト, ハイライト, ポイント, (大事|重要|大切)な(ところ|点|こと|話), キャッチアップ, 全体像, ラップアップ, 流れ, 経緯,
    (何|なに|なん)(を|の話を|の話|について|)(話し|議論|してた|していた), どんな(話|議論|内容|会議|こと(を|が|)話), どういう(話|議論|内容|会議), 話(した|してた|していた|し合った|された)(こと|内容), (会議|打ち合わせ|ミーティング|議論|話)の(内容|中身|結果|様子),
    (何|なに)があった, 聞き(逃|のが|そびれ|漏ら), 見(逃|落と), 追いつ, (いない|いなかった|抜けてた|抜けていた|外してた|外していた|離席中の|留守の)(間|あいだ), (欠席|不参加|休んだ|休みの|いなかった|来られなかった|来れなかった|出られなかった|出てない|遅れて|遅刻|途中から|途中参加),
    (ここ|これ|今|いま)までの(話|内容|議論|状況), どこまで(話|進|決ま), 抜けて(た|い), 席を外し, 中座, 聞いて(い|)(なかった|ませんでした), 今(来た|入った|参加し), 成果,
    summar(y|ise|ize|ising|izing), sum (it |this |things |everything |)up, recap, overview, rundown, run down, roundup, round up, gist, digest, highlights, takeaway(s|), take aways, tl dr, tldr, debrief, wrap( it| things|) up,
    (key|main|big|important|major|essential) (point|points|things|topics|themes|bits), (catch|fill|brief) (me|us|him|her|them|everyone), (zoned|spaced|stepped|dropped|tuned) (out|away|off), wasn't (listening|paying attention), just (joined|got here|walked in|came in|arrived), upshot, bottom line, state of play, what (else |)(came|has come) (up|out of),
    (explain|describe) (this|the|today's) (meeting|call), (会議|打ち合わせ|ミーティング)(を|について)(説明|教え), 落ちて(た|まし), 仕分け, big picture, short version, in a nutshell, catch up, (i|we|he|she|they)('ve| have|) miss(ed|),
    what (did|have|were|are|had) (we|you|they|you all|you guys|people|everyone)( been|) (talk|talked|talking|discuss|discussed|discussing|cover|covered|go over|gone over|get through),
    what('s| was| has| has been|'s been| got| we| we've) (discussed|covered|said|talked about), what('s| has|) happened, where (are we|do we stand|we are|we stand|things stand|do things stand|did we get to|did we land|have we got to),
    (meeting|call) (was |is |all |)about, (was|is) absent, (wasn't|weren't|isn't) (here|there|in), (missed|couldn't make|couldn't attend) (it|the|this), (walk|take|talk|run) (me|us) through, (follow up|recap|status) (email|mail|note|message), how did (it|the meeting) go,
  ]
  kinds: [
    決定(事項|したこと|した内容|されたこと|内容), 決(まった|めた|まってる|まっている|まり)(こと|事|の|内容|点|もの), (何|なに)(が|を|か|)(決ま|決め|決定|合意), 結論, 合意(事項|した|内容|できた|点),
    未(決|定|解決|確定|決定|対応|回答), 保留, 持ち越, 持ち帰, 積み残, 先送り, 後回し, ペンディング, 宙に浮, 棚上げ, 残(って|件|課題|り), 決(まって|めて)(い|)な, 決(めなきゃ|めないと|めるべき|まらな), (結論|答え)(が|の|)出て(い|)な, (話し|決め)(忘れ|漏れ|そびれ), 抜け漏れ, 検討事項, 確認事項, 次回(に|へ)回,
    課題, 懸念, 懸案, リスク, 問題点, 心配(事|な|ごと), 不安(な|要素|材料), 論点, 争点, 議題, 話題, トピック, 反対意見, 異論, 意見が(割れ|分かれ|対立), 指摘(事項|された), スケジュール感,
    decisions, what (did|have|had|has|was|were|got|else did|exactly did) (we |they |been |you |the team |everyone |)(actually |all |already |finally |)(decide|decided|agree|agreed|settle|settled|conclude|concluded|resolve|resolved),
    (what|things|anything|everything|stuff)('s|'s been| we| we've| we have| that we| that was| that were| been| get|) (decided|agreed|settled), (decide|agree on|agreed on|decided|settle) anything, agreements, conclusions, outcome(s|),
    (still|left|remains|remain|remaining) (open|undecided|unresolved|pending|to decide|to be decided|to discuss|to settle|unanswered|hanging|unclear), open (question|questions|issue|issues|item|items|point|points), outstanding, unresolved, undecided, unanswered, unsettled, pending,
    loose ends, up in the air, parked, tabled, postpone(d|), deferred, put off, what('s| is) left, (haven't|didn't|not) (we |been |yet |)(decide|decided|settle|settled|cover|covered|resolved|get to), still (need|needs|have) to (be |)(decide|decided|settle|discuss|figure out|sort out),
    concerns, risks, worries, objections, blockers, reservations, disagree(d|ment|ments|), (worried|concerned) about, red flags, deadlines, due dates, milestones, topics,
  ]
  # These may come with a person, whose name is not a subject.
  personal: [
    up to speed, up to date, a (quick |short |brief |)(rundown|recap|summary|update), update for, (tasks|jobs|actions) for, (need|needs|has|have) to (follow up|follow up on|get done|prepare|deliver), (promise|promised|owe|owes),
    (宛|あて|宛て)の, (へ|に)の(依頼|お願い), (準備|用意|対応|確認)(する|すべき|しておく)(こと|もの), 誰が何, (does|doing) what, トゥドゥ, 持ち帰り,
    タスク, 宿題, todo, to do, トゥードゥー, アクション(アイテム|プラン|), ネクスト(アクション|ステップ), 次の(ステップ|アクション), やること, やる事, やるべき, すべきこと, すること(は|って), しなきゃ(いけない|), やらなきゃ, やらないと, しないといけない, しなければ,
    (何|なに)(を|)(やる|やれば|すれば|する|担当|頼まれ|任され|引き受け|やって), (役割|作業|)分担, 担当(分|する(こと|の)|になった|は何|業務|作業|と期限|一覧), (さん|くん|私|僕|俺|自分)の担当, (頼まれ|任され|引き受け|振られ|割り振られ|割り当てられ|約束し)(た|て), 割り振り, 持ち分,
    tasks, task list, action (item|items|points|list), actions, to dos, todos, next steps, follow ups, homework, assignments, deliverables, responsibilities, commitments, on (my|his|her|our|their|'s) plate, "'s (plate|list)",
    who('s| is| will| has to| needs to| should|) (do|does|doing|owns|own|owes|taking|takes|handling|handles|responsible for|on|got|has) what, (need|needs|have|has|supposed|meant|got|agree|agreed|promise|promised) to do, assigned, on the hook,
    (sign|signed) up for, (commit|committed) to, (take|took|taken|taking) on, volunteer(ed|) (for|to), (am i|are we) (responsible for|doing|down for), i owe, should i (do|be doing),
  ]
  # These count only along with one of `every` or `of_the_talk`, or a time: "any ideas?" is not about the meeting.
  countables: [
    数字, 数値, 金額, 日付, 日程, 期限, 期日, 締め切り, 締切, アイデア, アイディア, 案, 提案, 意見, 質問, 要望, 問題, 候補, 選択肢, 名前, 担当(者|), 決定, 内容, 用語, 発言, 依頼, 指摘, 主張, 変更, 約束, 予定, スケジュール, 条件, 前提, フィードバック, コメント, 感想, 声,
    numbers, figures, amounts, prices, costs, dates, ideas, suggestions, proposals, options, questions, issues, problems, points, names, opinions, owners, changes, complaints, requests, alternatives, assumptions, feedback, comments, views, positions, arguments, jobs, promises, targets, estimates, totals, timelines, recommendations, challenges,
  ]
  every: [全部, ぜんぶ, 全て, すべて, 一覧, リスト, 列挙, 洗い出, 挙げて, 並べて, 書き出, 漏れなく, もれなく, 残らず, 一通り, ひととおり, それぞれ, 各自, 全員, 人ごと, 担当者(ごと|別), all, every, everything, each, list, everyone's, everybody's]
  of_the_talk: [
    出(た|てきた|てた|ていた|ました|てきました), (挙が|上が|あが)(った|って|りました), 言(った|ってた|っていた|われた), 話(した|してた|していた|に出), 決(まった|めた|まって|定事項), 触れ, (ここ|これ|今|いま)まで, 会議(で|中), 打ち合わせで, ミーティングで,
    we, 指摘され, 提案され, mentioned, raised, (came|come|bring|brought) up, discussed, decided, agreed, suggested, proposed, floated, quoted, said, heard, talked about, covered, flagged, thrown (out|around), so far, (this|the|our) (meeting|call|discussion),
    (did|have) (we|people|anyone|everyone) (mention|discuss|raise|suggest|consider|considered|propose|cover|decide|agree),
  ]
  this_meeting: [
    (今日の|本日の|この|今回の|今の|さっきの)(会議|打ち合わせ|ミーティング), (会議|打ち合わせ|ミーティング)(の内容|全体|を), (ここ|これ|今|いま)までの,
    (this|the|our|today's|whole|entire) (meeting|call|session), (this|our|today's|whole|entire) (conversation|discussion), so far, what we('ve|) (covered|discussed|agreed|decided|talked),
  ]
  open_questions: [
    何, なに, なん(か|だ|でし|です), どんな, どういう, どう(な|だ|で|す), どれ, どの, どこ(まで|が), こと, もの, ところ, 点, のは, のって, "(ある|あった|あります|ありました|ない)(?|か|っけ|の)", 教えて, 説明, 挙げて,
    what, which, any, anything, something, things, how (did|has|have|are|is|far), where (did|are|do) (we|things|people), list, go (over|through), explain,
  ]
  ourselves: [
    私, わたし, 僕, 俺, 自分, うち, みんな, 皆, 各自, 全員, それぞれ, 誰が, まだ, あと, 結局, っけ, (っ|い|し|れ|て|え|め|け|き)た, "んだ(こと|の|?)", (て|で)(い|)ない, なかった, 次回, 今後, これから, 会議, 打ち合わせ, ミーティング, 議論,
    us, our, i, my, mine, people, everyone, everybody, anyone, each, team, group, still, yet, left, was, were, got, been, came, happened, going on, all this, meeting, agenda,
  ]
  # A request with one of these never needs the whole meeting.
  narrowing: [
    いくら, 誰が言, (担当|担当者)(は|って)(誰|だれ), 全部で(いくつ|何円|何人|何個), (その|あの|今の|いまの)(件|点|発言|説明), とは何, とはなん, の意味, どういう意味, 書き方, やり方, コツ, "(て|と)言う(?|の|んです)",
    how much, who (said|mentioned|raised|suggested|proposed), at all, "(about|on) (that|it)(?|.)", just (said|say), (summarise|summarize|recap) that, how (to|do i|do you), mean by, "what('s| is) (a|an)",
  ]
  # One with any of these needs it only if it has one of `overviews`, `kinds` or `personal`.
  one_fact: [
    なぜ, "なんで(?|、)", どうして, 理由, "いつ(?|だ|で|に|から|の)", "どこ(?|だ|で|に)", どっち, どちら, いくつ, 何(時|日|曜|月|年|人|個|円|件|回|番|分|パーセント), "(誰|だれ)(?|だ|で)", それ(は|って|を|で|に), あれ, これ(は|って|を), 今(何|なん)て, さっき, もう一(度|回), 思う, 思います,
    why, when, "where('s| is| was)", who (is|was), how (long|many), what (time|day|date), which one, was that, is that, did that, (he|she), repeat, again, last thing, you think, we all, remind me (to|about|later), リマイン(ド|ダー),
  ]
  # A clause with a subject and one of these sets the topic of the whole request.
  topic_markers: [について, に関(して|する), の(件|話|議論|ところ|部分), 関連, 周り, まわり, about, regarding, concerning, as for, "on", discussion of]
  # What comes before or after one of these is a reason or an audience.
  clause_breaks: [
    ので, んで, (た|る|い|だ)から, けど, (です|ます)が, 向け(に|の), ために, 用に, ように, (人|さん|くん|方|者|部長|課長|社長|上司|メンバー)(に|へ), として, ちゃって, (して|てて)て,
    because, since, so (i|we|that|she|he|they), as if, (for|to) (someone|somebody|anyone|people|those|my|a|an), who (was|wasn't|missed|just|couldn't|didn't|has|is), while (i|we|he|she|they), before (i|we), after (this|the), when (i|we), but, and, that i can, i can,
  ]
  # An English word is a verb after one of `before_verbs`. Any word is one with one of `verb_endings`.
  # So is a lone kanji before kana, unless they are one of `after_nouns`.
  before_verbs: [i, we, you, they, people, everyone, anyone, anybody, nobody, anything, who, been, be, got, get, still, not, "'t", "'ve", "'re", "'ll", (need|needs|have|has|want|going|agreed|supposed) to, should, must, will, please]
  verb_endings: [する, すれ, すべき, した, して, しな, しま, しよう, され, でき, な(こと|の|点|ところ|もの|話), ed, ly]
  after_nouns: [の, は, を, が, に, も, と, で]
  # These are too wide to be a subject.
  broad_areas: [
    製品, 商品, プロジェクト, 案件, 計画, 企画, 事業, 業務, 仕事, 作業, 方針, 今後, 全体, 全般, チーム, 進め方,
    product, project, plan(s|), work, business, team, group, overall, general,
  ]
  # Nor are these.
  neutral: [
    アジェンダ, その理由, 関係, 答え, 回答, 返事, 返答, 質疑, 依頼, 約束, 準備, 用意, 変更, 却下, ボツ, 没, 採用され, 延期, 中止, 完了, 終了, 進捗, 段取り, 矛盾, 反対, 賛成, 合意, 同意, 心配, 不安, 不明, 曖昧, 注意, 気, 時間, 今週, 今月, (月|火|水|木|金|土|日)曜(日|), 回線, 先方, 相手, 客, 側, 一応, 全然, 一体, 結構, 色々, 特に, 本当, 実際, 文章, 会, 回,
    私, 僕, 俺, 自分, 我々, 達, 皆, 誰, 何, 各, 人, 方, 者, 様, 君, 氏, 部長, 課長, 社長, 先生, 上司, メンバー, 参加(者|), 出席, 今, 今日, 本日, 今回, 次回, 次, 前, 後, 間, 中, 先, 来週, 明日, 現(在|時点|状), 時点, 段階, 最(初|後|終|新), 最終的, 冒頭, 途中, 前半, 後半, 結局, 以降,
    話, 議論, 会話, 内容, 事項, 項目, 事, 点, 件, 状況, 状態, 結果, 感じ, 部分, 他, 主(な|要), 重要, 大事, 大切, 必要, 簡単, 簡潔, 手短, 具体的, 大体, 大まか, 端的, 詳(細|し), 一(度|回|応|旦|言|番), 再度, 改めて, 念のため, 整理, 順(番|), 時系列, 優先(度|順位), 別, 毎,
    教え, 説明, 確認, 共有, 報告, 連絡, 伝え, 願, 下さ, 頂, 欲し, 知り, 作(成|), 見せ, 表(示|), 箇条書き, 行, 分, 秒, 文(字|), 字, 個, 以内, 程度, 形式, 英語, 日本語, メール, メモ, スラック, チャット, 読み上げ, 抜き出, 拾, 思い出, 申し訳, 失礼, 悪い, 席, 離席, 電話, 対応, 検討, 予定, 確定, 解決, 気にな, 提起, ざっくり, ザックリ, ざっと, 三, 二, 一, 五, 十,
    a, an, the, of, to, in, "on", at, for, from, by, with, into, up, out, over, off, down, through, around, during, as, and, or, but, if, so, than, then, that, this, these, those, there, here, it, its, is, are, was, were, be, been, being, am,
    do, does, did, done, doing, have, has, had, will, would, can, could, should, shall, may, might, must, not, "no", "yes", don, didn, haven, hasn, isn, aren, wasn, weren, ve, ll, re, i, me, my, mine, we, us, our, ours, you, your, he, him, his, she, her, they, them, their,
    what, which, who, whom, whose, where, when, how, any, anything, anyone, anybody, some, something, someone, somebody, everyone, everybody, people, person, guys, folks, nobody, else, other, more, most, much, many, few, one, two, three, four, five, ten,
    please, thanks, sorry, ok, okay, hey, well, um, uh, right, just, now, still, yet, already, again, actually, really, exactly, basically, currently, finally, only, also, even, ever, too, very, kindly, mind, maybe, bit, little, kind, sort, today, morning, afternoon, earlier, far, next, last, time, week, end, start, beginning, until, till, before, after, since, now,
    tell, give, giving, show, remind, explain, describe, read, write, draft, make, made, put, pull, get, got, go, going, gone, let, need, needs, want, wanted, like, know, see, hear, say, run, bring, send, share, provide, outline, help, take, taken, taking, keep, came, come, reach, reached, leave, left, ended, walk, away, back, together, look, looking, think, remember, note, noted, voiced, expressed, identified, given, set, asked, talk, talking, discuss, joined, late,
    quick, quickly, brief, briefly, short, shortly, long, full, complete, whole, entire, main, key, big, biggest, major, top, important, final, current, high, level, simple, plain, open, new, possible, potential, detail, detailed, rough, clear, second(s|), minute(s|), hour, half, version,
    agenda, course, throughout, matter(s|), subject(s|), (mon|tues|wednes|thurs|fri|satur|sun)day, tomorrow, month, way, along, against, between, without, about, such, those, both, another, each, side(s|), client(s|), customer(s|), colleague(s|), attention, answer(s|), decision, action, follow, check, finish, ask, agree, decide, happen, happening, waiting, missing, working, saying, forgotten, forgot, spoken, chosen, thought, wrong, worth, sure, clear, aware, real, good, bad, serious, urgent, first, later, meet, else,
    thing(s|), stuff, item(s|), point, bullet(s|), table, sentence(s|), line(s|), word(s|), paragraph, email, order, english, japanese, status, (in|around) the room, due, owner, result(s|), boss, manager,
  ]

  # With the meaning model, a request is also compared with its `nearest` examples of each kind. It needs the whole meeting
  # when it is `least_percent` like `whole`, and that is `lead_percent` more than for `other`, and as much again for each subject.
  examples:
    nearest: 3
    least_percent: 40
    lead_percent: 4
    whole: [
      "これまでに何が決まりましたか", "今日の決定事項を全部挙げて", "結局どういう結論になった？", "私のタスクは何ですか",
      "自分が頼まれた仕事を教えて", "伊藤さんがやることは何？", "誰が何を担当するの？", "次回までに何をしておけばいい？",
      "このあと各自がやることは？", "まだ結論が出ていないのは何？", "残っている議題は？", "後回しにしたものは？", "誰の返事を待っている状態？",
      "どんな心配の声が出た？", "挙がった問題点を教えて", "意見が合わなかった点は？", "出てきた金額や数字を一覧にして",
      "話に出た期限をすべて教えて", "どんな提案があった？", "却下された案を教えて", "相手からの要望は何があった？",
      "今参加しました、ここまでの状況を教えて", "席を外している間に何を話してた？", "聞いてなかった、今どうなってる？", "議論し忘れたことはある？",
      "この会議を要約して", "今日はどんな話だった？", "休んだ人に今日の会議を説明して", "上司への報告文を書いて", "今日の成果は何？",
      "一番大事だった話は？", "前の会議から変わったことは？", "会議の途中で覆ったことはある？", "参加者それぞれの意見を教えて",
      "確認しないといけないことは何がある？", "これからの段取りを教えて", "今日の話で食い違っているところは？", "全体を通して気になる点はある？",
      "What has been decided in this meeting?", "What did we end up agreeing?", "What came out of today?", "Which tasks are mine?",
      "What have I been asked to do?", "What did Alex agree to take care of?", "Who is responsible for each thing?",
      "What must be done before we meet again?", "What happens next, and who does it?", "What remains undecided?",
      "What haven't we got to yet?", "What did we put off until later?", "What is holding us up?", "What are people worried about?",
      "What issues did people bring up?", "What did we argue about?", "What figures have been quoted?", "Which dates have come up?",
      "What proposals were made?", "Which ideas did we turn down?", "What did the customer ask us for today?",
      "I've only just joined, what's happened so far?", "What did you discuss while I was out?", "I wasn't listening, what are we doing?",
      "Have we overlooked something?", "Summarise this meeting", "What's the bottom line from this conversation?",
      "Explain today's meeting to a colleague who missed it", "Write an update on this meeting for my manager",
      "What did we achieve in this session?", "What mattered most in this discussion?", "What's different from the last meeting?",
      "Did we change our minds about anything?", "What does each of us think?", "What do we have to verify or find out?",
      "What's the plan from here?", "Did anyone contradict themselves today?", "Give me the whole story from the start",
    ]
    other: [
      "費用はいくらだった？", "納品はいつの予定？", "場所はどこになった？", "その書類は誰が作るの？", "どうしてその案はやめたの？",
      "値段はどう決まった？", "デザインの話をまとめて", "配送の件はどうなった？", "小林さんは品質について何と言った？", "今なんて言った？",
      "さっきの金額をもう一度", "次の打ち合わせは何日？", "何時に集合だっけ", "何人来るんだっけ", "あの会社の名前は何だっけ",
      "どっちに決めたんだっけ", "それはもう決まったの？", "新システムの問題は何だった？", "渡辺さんの提案は何だった？", "締め切りは何日？",
      "日程は変更になった？", "何個注文すればいい？", "予約はもう取った？", "調査の結果は何パーセント？", "この件の担当者は誰？",
      "反対したのは誰？", "今のはどういう意味？", "江戸時代について簡単にまとめて", "世界の大陸を全部挙げて", "飲酒のリスクを教えて",
      "面白い企画を考えて", "上手な会議の進め方は？", "明日の天気を教えて", "今日のニュースは？", "リマインダーを全部見せて",
      "アラームをセットして", "今日の予定は？", "あとで電話するようリマインドして", "これを英語に訳して", "今何時？", "どう思う？",
      "What was the cost?", "When is the delivery due?", "Where is it being held?", "Who is writing the report?",
      "Why did we reject that proposal?", "What did we decide about the colour?", "Summarise the discussion on packaging",
      "What happened with the shipping problem?", "What did Kim say about quality?", "What did he just say?", "Say that figure again",
      "When do we meet next?", "What time are we starting?", "How many people are coming?", "What was that company called?",
      "Which one did we choose?", "Has that been decided?", "What was the worry about the new system?", "What did Pat suggest?",
      "What's the due date?", "Did the date move?", "How many should I order?", "Did we agree to hire a contractor?",
      "What did the team think of the remote's buttons?", "Who is in charge of this?", "Who was against it?", "What does that mean?",
      "Summarise the history of Rome", "Name all the continents", "What are the dangers of alcohol?", "Suggest some ideas for a party",
      "How do I chair a meeting well?", "What's the forecast for tomorrow?", "What's in the news today?", "Show all my reminders",
      "Set an alarm", "Cancel my reminder", "What's on my calendar today?", "Translate this into French", "What time is it?", "What do you think?",
    ]

# A request is for minutes when it has one of `words`, here or in tasks.yaml, and one of `asking` or `wishes`, or nothing else at all.
minutes:
  # The last Japanese one is the ways in which Whisper misspells ぎじろく.
  words: [議事録, 議事メモ, 議事要旨, 会議録, 会議メモ, 会議の記録, ぎじろく, (議事|議時|技時|技事|技術|疑似|擬似|義時|ギジ)(録|六|ロク), minutes, meeting notes]
  # The word does not count straight after one of `never_after`, or before one of `never_before`.
  never_after: [
    one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, (thir|four|fif|six|seven|eigh|nine)teen, (twen|thir|for|fif|six|seven|eigh|nine)ty, hundred,
    few, many, several, couple( of|), more, extra, in, within, per, (hours|seconds|days) (to|into|and), (in|to|from|about) (the|our), (i|i'll|i will|we'll|i can|let me|don't|do not) (take|write|do|send)( up|)( the|),
    (don't|do not) (need|want)( the|), (delete|erase|find|search|open|approve|check) (the|our),
  ]
  never_before: [
    の(書き|取り|とり|作り|まとめ)方, の(コツ|こつ|テンプレ|ひな形|雛形|意味|担当|係|目的|保存|場所|例), (係|担当|とは|アプリ|ツール|によると|によれば), に(書いてあ|載って|あった|ある|は何|はなん|は書|は載|入れ|追加|残って), を(書く|取る|とる|作る)(とき|時|コツ|の|人|意味|際),
    (は|を|)(いらない|要らない|不要|いいや|(作ら|書か|取ら)な), (は|を)(私|僕|俺|自分)が, (って|を|は)英語で(何|なん), (を|は|)(消|削除|探|検索|開い|確認),
    ago, left, later, late, early, long, away, remaining, template, taker, say, mean,
  ]
  # A question about minutes: these stand after the Japanese word, and before the English one.
  questions: [誰, だれ, どこ, いつ, どう, なぜ, 何, なに, なん, 必要, べき, who, how (to|do|does|should|many|long), where, why, when, what (is|are|does|do|should|makes), (did|has|have) (anyone|someone|you|we), should (i|we), tips, advice]
  asking: [
    (作っ|つくっ|書い|かい|まとめ|出し|取っ|とっ|残し|起こし|にし|作成し|用意し|入れ|見せ|送っ|直し|訳し)て(くれる|くれますか|もらえる|もらえますか|いただけますか|ね|), お願い(します|), おねがい, よろしく, 頼(む|み|める), ちょうだい, ください, (欲|ほ)しい, 作(成|れる|れます|ろう),
    write, rewrite, make, take, create, draft, prepare, generate, produce, do, redo, give, get, send, show, put together, type up, draw up, turn, translate, need, want, like, have, please,
  ]
  wishes: [英語, 日本語, 表(に|で|形式), 箇条書き, だけ, のみ, 短く, 短め, 簡潔, 簡単, ざっくり, 詳し, 丁寧, 抜きで, (行|字|以内|形式|語|調|向け)で, (ごと|別|順|向け)に, in (english|japanese), table, bullet(s|), only, just, short, brief, without]
  # A request with any word besides these and tasks.yaml's `around` has a wish, and is passed to the model.
  plain: [
    の, を, は, も, に, で, と, ね, よ, か, な, て, し, って, して, る, ます, ません, です, でしょう, かな, っ, じゃあ, では, それでは, そろそろ, ちょっと, あの, えっと, えーと, すみません, ごめん, とりあえず, 一旦,
    この, 今の, 今回, さっき, 先ほど, (ここ|これ|今|いま)まで, 内容, 話, 分, お願い, おねがい, いたし, 致し, でき, 出来, ください, 下さい, くれ, ちょうだい, ほしい, 欲しい, たい, んだけど, んですが, おいて, といて, いて, とって, 見せて, 起こして, 用意, 頼み, 頂け, れる, れ, ろう, ない,
    the, a, this, that, our, of, for, from, "on", "'s", up, me, us, i, we, you, it, some, can, could, would, will, please, thanks, thank you, now, ok, okay, so far, "'d", like, to, let's, have, get, give, do, show, produce, put together, type, draw, go ahead and, out,
  ]

# With the meaning model, a request that does not refer back is compared with its `nearest` examples of each kind.
# When it is `lead_percent` more like `general`, it gets no passages. When neither leads by that much, it gets a few.
subject:
  nearest: 3
  lead_percent: 5
  general: [
    "エベレストの標高は？", "明日の東京の天気を教えて", "1ドルは何円？", "この文を英語に訳して", "15の2乗はいくつ？",
    "Pythonでリストを並べ替える方法は？", "おすすめのランチを教えて", "量子コンピュータとは何？", "フランスの首都はどこ？", "今何時？",
    "5分後にアラームをかけて", "音楽をかけて", "冗談を言って", "大阪まで新幹線で何時間かかる？", "お礼のメールの文面を考えて",
    "関ヶ原の戦いは何年？", "カレーの作り方を教えて", "牛乳を買うのをリマインドして", "今日のニュースを教えて", "KPIってどういう意味？", "How tall is Mount Everest?",
    "What will the weather be like tomorrow?", "How many euros is a hundred dollars?", "Translate good morning into French.",
    "What is 15 percent of 80?", "How do I sort a list in Python?", "Recommend a restaurant near here.", "What is a black hole?",
    "What is the capital of Canada?", "What time is it?", "Set an alarm for seven.", "Play some music.", "Tell me a joke.",
    "Who wrote Hamlet?", "Draft a thank-you email.", "How do I boil an egg?", "Remind me to buy milk.", "What is in the news today?",
    "What does KPI mean?", "Do I need an umbrella?",
  ]
  of_the_talk: [
    "この案件の予算はいくら？", "納期はいつ？", "見積もりの担当は誰？", "その案をやめた理由は？", "先方の要望は何？",
    "会場はどこになるの？", "契約の条件を教えて", "次の発注は何個？", "工事の期間はどれくらい？", "価格の根拠は何？",
    "報告書の締め切りを教えて", "誰が先方に連絡する？", "採用は何人の予定？", "不具合の原因は何？", "新しい拠点の家賃は？",
    "どの業者に頼むの？", "公開日はいつになる？", "申請には何が必要？", "その方式の問題点は？", "目標の数字はいくつ？", "What is the budget for the project?",
    "When is the delivery due?", "Who is handling the quote?", "Why are they dropping that option?", "What does the client want?",
    "Where is the venue going to be?", "What are the terms of the contract?", "How many units are in the next order?",
    "How long will the work take?", "What is the reason for the price?", "When is the report due?",
    "Who is contacting the supplier?", "How many people are being hired?", "What is causing the defect?",
    "How much is the lease on the site?", "Which vendor gets the job?", "What date does it launch?",
    "What is needed for the application?", "What is the objection to that approach?", "What is the target figure?",
  ]
