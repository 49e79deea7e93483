# yaml-language-server: $schema=../schemas/notifications.json
#
# A notice is given once an episode, and never switches mode by itself. Add your own under any new name.
# To silence one of these, set `enabled: false`; if you only delete it, its default comes back.
#
# trigger:
#   count     `threshold` or more of `of` (calls, false_fires, failures, missed) within `window_minutes`.
#             The episode ends when a whole window passes with none.
#   deadline  `window_minutes` before the mode falls back to standby.
#   budget    `threshold` percent of the day's cap is spent.
#   state     a machine enters `of`: budget.warning, budget.exhausted, mode.meeting, fire.failed and so on.
#   event     `of` happens: rule_learned, rule_proposed, weekly_report, meeting_ended or timer_rang.
# modes:    only in these modes. Left out, it means all.
# text:     may use {name}, {count}, {minutes}, {percent}, {mode}, {pattern} and {week}, and for a timer {time} and {subject}.
#           {count|call|calls} gives the first word for 1, and otherwise the second.
# button:   standby, meeting, learning, next_mode, extend, rules, report or minutes.
#           A notice is not given while the mode on its button is already on.
# outlets:  banner, dashboard, desktop, imessage, apprise. The last three are set up in jarvis.yaml,
#           and never carry talk: there, {pattern} and {subject} are left out.
notices:
  suggest_meeting:
    trigger: count
    of: calls
    window_minutes: 60
    threshold: 6
    modes: [standby]
    text:
      ja: "{minutes}分で{count}回呼ばれました。会議モードに切り替えますか？"
      en: "{count} {count|call|calls} in {minutes} {minutes|minute|minutes}. Switch to meeting mode?"
    button: meeting
    outlets: [banner]

  mode_expiring:
    trigger: deadline
    window_minutes: 10
    text:
      ja: "{mode}モードはあと{minutes}分で終わります。続けるなら呼びかけてください。"
      en: "{minutes} {minutes|minute|minutes} of {mode} mode {minutes|is|are} left. Any call keeps it going."
    button: extend
    outlets: [dashboard]

  suggest_learning:
    trigger: count
    of: false_fires
    window_minutes: 30
    threshold: 3
    text:
      ja: "{minutes}分で誤反応が{count}回ありました。学習モードに切り替えますか？"
      en: "{count} false {count|fire|fires} in {minutes} {minutes|minute|minutes}. Switch to learning mode?"
    button: learning
    outlets: [dashboard]

  # The warning line is budget.warning_percent in modes.yaml.
  budget_warning:
    trigger: state
    of: budget.warning
    text:
      ja: "今日のトークンが残りわずかです（{percent}%使用）。"
      en: "Today's tokens are running low ({percent}% spent)."
    button: next_mode
    outlets: [dashboard]

  budget_exhausted:
    trigger: state
    of: budget.exhausted
    text:
      ja: "トークンが上限に達し、{name}は回答を止めました。手動で再開してください。"
      en: "{name} has reached its token cap, and answers nothing until you resume it."
    button: next_mode
    outlets: [banner, imessage]

  # The dashboard and `jarvis state` show this in any case, for as long as it lasts.
  erasing_held:
    trigger: state
    of: retention.held
    text:
      ja: "いつもより多くの会話が保存期間を過ぎたため、消去せずに残しています。`jarvis state` で確認してください。"
      en: "More talk than usual has expired, so {name} has kept it. See `jarvis state`."
    outlets: [desktop]

  rule_learned:
    trigger: event
    of: rule_learned
    text:
      ja: "🛡 「{pattern}」のルールを学習しました（{count}回）。"
      en: "🛡 Learned a rule for “{pattern}” from {count} {count|case|cases}."
    button: rules
    outlets: [dashboard]

  rule_proposed:
    trigger: event
    of: rule_proposed
    text:
      ja: "「{pattern}」のルールを提案しています。過去の判定も変わるため、確認してください。"
      en: "A rule for “{pattern}” is proposed. It would change earlier verdicts too, so it waits for you."
    button: rules
    outlets: [dashboard]

  weekly_report:
    trigger: event
    of: weekly_report
    text:
      ja: "{week} の週次レポートができました。"
      en: "The report for {week} is ready."
    button: report
    outlets: [dashboard]

  offer_minutes:
    trigger: event
    of: meeting_ended
    modes: [standby, learning]
    text:
      ja: "会議モードが終わりました。議事録を作りますか？"
      en: "Meeting mode has ended. Write the minutes?"
    button: minutes
    outlets: [dashboard]

  # A timer rings as a card in any case.
  timer:
    trigger: event
    of: timer_rang
    text:
      ja: "⏰ {time} のタイマーが鳴りました。{subject}"
      en: "⏰ The timer for {time} is up. {subject}"
    outlets: [banner, desktop]
