# yaml-language-server: $schema=../schemas/todos.json
#
# How the tasks are read out of the minutes. In any list, (a|b) stands for either, and (a|) for a part that may be left out.

layout:
  # The tasks stand under a heading that has one of `headings`, and otherwise only `beside_headings` and the labels below.
  headings: [
    タスク, 宿題, to(| )do(s|), "to do's", やること, やるべきこと, アクション(アイテム|項目|プラン|), ネクスト(アクション|ステップ), (次の|今後の)(ステップ|対応|作業), (対応|作業|実施|依頼|持ち帰り)(事項|項目), 要対応(事項|), (役割|作業)分担,
    task(s|), action(s| item| items| points| plan), next step(s|), follow up(s|), homework, assignments,
  ]
  beside_headings: [
    と, 及び, および, の, 別, ごと, 付き, 一覧, リスト, 事項, 項目, 今後, 次, 次回, 新, 新規, 残, 各自, 今回, 本日, 会議, まで, のみ, だけ, 課題,
    and, with, by, per, for, the, their, list, items, next, new, open, agreed, assigned, key, only, meeting, person,
  ]
  # A heading with one of these ends the tasks, whatever its level.
  other_headings: [
    決定, 決まった, 合意, 結論, 未決, 未解決, 未確定, 保留, 課題, 検討事項, 確認事項, 論点, 質問, 疑問, 懸念, 備考, 補足, 注記, メモ, 議題, 概要, 要約, 次回(会議|の予定|予定|), 参加者, 出席者,
    decision(s|), question(s|), issues, unresolved, risks, note(s|), summary, agenda, discussion, next meeting, attendees, participants,
  ]
  # An item is no task when it holds one of `nothing`, and otherwise only `beside_nothing`, `headings` and `beside_headings`.
  nothing: [
    なし, 無し, ない, ありません, ございません, なかった, (出|挙が|決ま|言及され|示され|割り当てられ|設定され|確認でき|見当た)(り|っ|ら|)(てい|て|)(ません|ない|なかった), 未定,
    none, "no", nothing, n/a, tbd,
  ]
  beside_nothing: [
    特に, とくに, 該当(する|), 具体的(な|に), 明確(な|に), 明示(的な|された), 新たな, 新しい, この, 今回, 内, 中, 記載, 言及, 現時点, は, が, で, に, も, です, でした,
    there, was, were, is, are, have been, in, at, from, during, this, or, specific, explicit(ly|), clear, concrete, time, talk, transcript,
    mentioned, identified, recorded, noted, stated, given, discussed, set, raised, said,
  ]

# What stands before a colon, or at the top of a table's column.
labels:
  text: [タスク(内容|名|), 内容, 作業(内容|), 対応(内容|事項), 項目, やること, 宿題, アクション(アイテム|), to(| )do, task(s|), action( item|), item, what, description]
  owner: [担当(者|), 責任者, 実施者, 対応者, オーナー, 誰が, 誰, 名前, 氏名, owner(s|), assignee(s|), assigned( to|), responsible, who, person, name]
  due: [期限, 期日, 締め切り, 締切(日|り|), 〆切, 納期, 日付, 日程, 日時, 時期, いつまで(に|), いつ, due( date|), deadline(s|), date(s|), when, by when, timing]
  state: [状態, 状況, ステータス, 進捗, 完了, status, done]
  # These say more of a task, and are not one.
  remark: [備考, 補足, 注, 注記, メモ, 詳細, 理由, 背景, note(s|), details, context]

# A task in one of these states is ticked.
finished: [完了(済み|), 済(み|), 対応済み, done, complete(d|), finished]
# An owner or a date that nobody gave.
undecided: [
  未定, 未確定, 未決定, 未設定, 未指定, 不明, なし, 無し, 未記載, 要確認, 要調整, (特に|指定|言及|記載|明示|明言|発言)(なし|無し|されず),
  tbd, tba, tbc, n/a, none( given| stated| set|), unknown, unassigned, unspecified, undecided, not (set|given|stated|specified|said|mentioned|assigned|decided), to be (decided|determined|confirmed),
  no (owner|date|due date|deadline)( given| set| stated| specified| mentioned|),
]

people:
  honorifics: [さん, くん, 君, 様, さま, ちゃん, 氏, 先生, 部長, 課長, 係長, 社長, 主任, -san]
  # These end the name of a group.
  groups: [チーム, 部, 課, 班, 側, team]
  everyone: [全員, 各自, みんな, 皆さん, 参加者全員, everyone, everybody, all]
  # What makes a person the subject, as in "Sato will send it".
  acts: [が, は, will, should, must, needs to, is to, to (send|write|review|check|update|fix|prepare|book|call|draft|share|confirm|follow|create|ask|get|set|look|find)]
  # A short phrase that ends or begins with one of these is not a name.
  not_names: [
    作成, 送付, 送信, 提出, 確認, 調査, 検討, 調整, 準備, 共有, 連絡, 修正, 更新, 対応, 手配, 予約, 依頼, 報告, 実施, 発注, 予算, 資料, 見積, 契約, 関連, 任意, 必須, 継続, 至急, 優先, 重要, 税込, 税抜, 版, 案, 用, 分, 件, その他, まず, あとで, すぐ, なるはや, まとめ, レビュー, テスト, リリース,
    send, write, review, check, update, fix, prepare, book, call, draft, share, schedule, confirm, follow, create, remember, need, try, talk, reply, we, it, this,
    budget, optional, urgent, ongoing, priority, important, other, general,
  ]

deadlines:
  # A deadline is made of these, numbers, and the months and the days of the week in requests.yaml.
  words: [
    今日, 本日, 明日, あした, 明後日, あさって, 今週, 来週, 再来週, 今月, 来月, 再来月, 今年, 来年, 年度, 今期, 来期, 次回, 次の, 週明け, 週末, 月末, 月初, 年末, 年内, 年明け, 上旬, 中旬, 下旬, 午前, 午後, 正午, 夕方, 朝一, 至急, 早急, なるべく早く, 随時,
    today, tonight, tomorrow, week(s|), month(s|), day(s|), year, quarter, morning, afternoon, evening, noon, next meeting, launch, release, eod, eow, asap, q(1|2|3|4), mon, tue(s|), wed, thu(rs|), fri,
  ]
  # These may be among them.
  joiners: [
    年, 月, 日, 時, 分, 週間, 営業日, 末, 頭, 朝, 夜, 半, 中, 内, 以内, 後, 頃, ごろ, いっぱい, 目処, めど, 目標, 予定, 会議, 定例, の, に, を,
    this, next, the, end, of, start, early, mid, late, "on", in, at, within, st, nd, rd, th, am, pm, meeting,
  ]
  before: [by, before, until, due, no later than]
  after: [まで(に|), 迄(に|), 中に, 以内に]

  # The deadlines that name one day, besides `dates` and `days_of_the_week` in requests.yaml. Each number counts from the meeting.
  days_ahead: {今日: 0, 本日: 0, 明日: 1, あした: 1, 明後日: 2, あさって: 2, today: 0, tonight: 0, eod: 0, tomorrow: 1, day after tomorrow: 2}
  weeks_ahead: {今週: 0, 来週: 1, 再来週: 2, this week: 0, next week: 1}
  months_ahead: {今月: 0, 来月: 1, 再来月: 2, this month: 0, next month: 1}
  month_ends: ["({year}年|){month}月(の|)(末|中|いっぱい)", "{which_month}(の|)(末|中|いっぱい)", 月末, "end of ({month_name}|{which_month}|the month|month)"]
  # With one of these a deadline names no one day: "next Friday" is this week's to some people.
  unclear: [上旬, 中旬, 下旬, 以降, 以内, 日後, 日間, 日前, 毎, 来年, 次の, 先週, 先月, "next {weekday}", last, after, every, next year, week of]

# A request about the tasks of earlier meetings has one of `words`. It is answered with a list, and no agent, when it
# otherwise holds only a time, owners' names, the other lists here and recall.yaml's stop words.
asking:
  words: [
    宿題, タスク, to(| )do(s|), トゥードゥー, トゥドゥ, アクション(アイテム|), ネクスト(アクション|ステップ), やること, やる事, やるべきこと, 残件,
    task(s|), action(s| item| items| points), next steps, follow ups, homework,
  ]
  # With no time named, these reach past the last meeting.
  still_open: [
    残(って(い|)(る|ます|た)|り|った|件|), 未(完了|対応|着手|消化), 終わって(い|)ない, やり残し(た|), 溜まって(い|)る, たまって(い|)る,
    open, outstanding, remaining, remain, left( over|), pending, unfinished, still,
  ]
  myself: [私, わたし, 僕, ぼく, 俺, 自分, i, my, mine, (for|to) me]
  # These ask for more than a list.
  questions: [なぜ, "なんで(?|、)", どうして, いくつ, いくら, 意味, 説明, 詳しく, 考えて, 作って, 調べて, why, how, explain, "what('s| is) (a|an)"]
  fillers: [
    一覧, リスト, 全部, 全て, すべて, まとめ(て|), 見せて, 出して, 挙げて, 読み上げて, おさらい, 振り返(り|って), 担当(者|), 期限, 決(まった|めた), まだ, 何か, くん, みんな, 全員, 各自, もらえ(る|ますか),
    list, all, any, read, out, recap, summarize, summarise, assigned, everyone, came, "'s",
  ]
  # The most tasks on a card. The latest meetings come first.
  most_listed: 30
  # Any other such request goes to the agent, with this many characters of the tasks.
  characters_sent: 1200
  instructions: "Tasks from the minutes of earlier meetings. Those marked [x] have been done since, so never give them as open:"
