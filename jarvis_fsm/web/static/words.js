// Everything that the page says, as [English, Japanese]. `{0}` is the first value, and `{0s}` an s unless that is 1.

const WORDS = {
  cards: ["Cards", "カード"],
  transcript: ["Transcript", "文字起こし"],
  meetings: ["Meetings", "会議一覧"],
  tasks: ["Tasks", "タスク"],
  learned: ["Rules", "ルール"],
  machines: ["Machines", "状態機械"],
  hide: ["Hide", "隠す"],
  hidden: ["The talk is hidden for screen sharing. Press H to show it.", "画面共有のため会話を隠しています。H キーで戻ります。"],
  otherLanguage: ["日本語", "English"],
  theme: ["Light or dark", "ライトとダークの切り替え"],

  opening: ["Opening the microphone", "マイクを開いています"],
  loading: ["Loading the speech model", "音声モデルを準備中"],
  listening: ["Listening", "聞いています"],
  paused: ["Paused", "一時停止中"],
  no_signal: ["No signal", "信号なし"],
  unavailable: ["No microphone", "マイクなし"],
  reading: ["Reading {0}", "{0} を読み込み中"],
  ended: ["Typed requests only", "文字入力のみ"],
  offline: ["Not running. Reconnecting…", "停止中です。再接続しています…"],
  signedOut: ["Not signed in", "未サインイン"],
  howToSignIn: [
    "This browser's token is wrong or missing. Run `jarvis open`, or open the address that `jarvis state` prints.",
    "このブラウザのトークンが違うか、ありません。`jarvis open` を実行するか、`jarvis state` が表示するアドレスを開いてください。",
  ],
  notices: ["Notices", "お知らせ"],
  pause: ["Pause", "一時停止"],
  resume: ["Resume", "再開"],

  minutes: ["Minutes", "議事録"],
  searchHere: ["Search the talk and answers", "会話と回答を検索"],
  nothingFound: ["Nothing was found.", "見つかりませんでした。"],
  nothingFoundOn: ["Nothing was found on {0}.", "{0} には見つかりませんでした。"],
  results: ["Search results", "検索結果"],
  more: ["More", "もっと見る"],
  passages: ["Earlier passages sent: {0}", "参照した過去の発言 {0} 件"],
  covers: ["Covers {0}", "対象: {0}"],
  coversOnly: ["Covers only {0}", "対象は {0} のみです"],

  mode: ["Mode", "モード"],
  standby: ["Standby", "待機"],
  meeting: ["Meeting", "会議"],
  learning: ["Learning", "学習"],
  left: ["{0} left", "残り {0}"],
  tokens: ["{0} token{0s}", "{0} トークン"],
  callsLeft: ["about {0} call{0s} left", "残り約 {0} 回"],
  resumeAnswers: ["Resume answers", "回答を再開"],
  addTokens: ["Add 10,000 tokens", "1万トークン追加"],
  dryRun: ["Dry run", "ドライラン"],
  dismiss: ["Dismiss", "閉じる"],
  applyNow: ["Apply now", "今すぐ適用"],
  lastGood: ["Its last good version is in use.", "直前の正常な内容で動いています。"],

  ask: ["Ask", "聞く"],
  typeHere: ["Type a request", "依頼を入力"],
  noCards: ["Say “{0}, …” or type above. Answers appear here.", "「{0}、〜して」と話すか、上に入力してください。回答はここに出ます。"],
  noCardsThen: ["No calls on this day.", "この日の呼びかけはありません。"],
  prompt: ["The prompt that would be sent", "送るはずだったプロンプト"],
  dryRunNext: ["For real answers, run Jarvis with claude installed and without --dry-run.", "実際に回答させるには、claude を入れて --dry-run なしで起動してください。"],
  overCap: ["This fire used more than tokens_per_fire.", "1回の上限（tokens_per_fire）を超えました。"],
  false_fire: ["Jarvis was not called, and learns from this.", "誤反応として学習に使います。"],
  unconfirmed: ["Was Jarvis not called? It learns nothing until you confirm.", "誤反応でしたか？確認するまで学習には使いません。"],
  cancelled: ["Taken back. Nothing is learned from it.", "取り消しました。学習には使いません。"],
  wrong: ["Marked as wrong, and left out of later answers. No rule is learned.", "誤答として、以後の回答には使いません。ルールは学習しません。"],
  answeredAs: ["Asked again as #{0}.", "#{0} で聞き直しました。"],
  copy: ["Copy", "コピー"],
  copied: ["Copied", "コピーしました"],
  notCalled: ["Not called", "呼んでない"],
  badAnswer: ["Bad answer", "悪い回答"],
  takeBack: ["Take back", "取り消す"],
  newCards: ["↑ {0} new card{0s}", "↑ 新しいカード {0} 件"],
  undo: ["Undo", "元に戻す"],
  answerThis: ["Answer this", "これに答える"],
  askAgain: ["Ask again", "もう一度"],

  day: ["Day", "日付"],
  today: ["Today", "今日"],
  backToToday: ["Back to today", "今日に戻る"],
  showingDay: ["Showing {0}.", "{0} を表示しています。"],
  earlier: ["Earlier lines", "前の発話を表示"],
  later: ["Later lines", "続きの発話を表示"],

  noMeetings: ["No meetings yet. Talk in the room, or import a file.", "会議はまだありません。部屋で話すか、ファイルを取り込んでください。"],
  allMeetings: ["← All meetings", "← 会議の一覧へ"],
  lines: ["{0} line{0s}", "{0} 発話"],
  goingOn: ["Going on", "進行中"],
  imported: ["Imported", "取り込み"],
  askAbout: ["Ask about this meeting", "この会議について聞く"],
  writeMinutes: ["Write the minutes", "議事録を作る"],
  noMinutes: ["None have been written.", "まだ作っていません。"],
  noEarlierCards: ["No earlier calls.", "これまでの呼びかけはありません。"],
  whoSpoke: ["Who spoke", "話した時間"],
  unknownSpeaker: ["Unknown speaker", "話者不明"],
  rename: ["Rename", "名前を変更"],
  newTitle: ["The meeting's title", "会議の名前"],
  renameSpeaker: ["Rename {0}", "{0} の名前を変更"],
  save: ["Save", "保存"],
  cancel: ["Cancel", "キャンセル"],
  download: ["Download", "ダウンロード"],
  forget: ["Forget", "消去"],
  reallyForget: [
    "Erase “{0}”, with its transcript, minutes and answers? This cannot be undone.",
    "「{0}」を、文字起こし、議事録、回答ごと消去しますか？元には戻せません。",
  ],
  forgetForGood: ["Erase for good", "完全に消去する"],
  forgotten: ["The meeting has been erased.", "会議を消去しました。"],

  chooseFiles: ["Import a file", "ファイルを取り込む"],
  dropHint: ["Or drop a recording or a transcript on this page.", "録音や文字起こしをこのページにドロップしても取り込めます。"],
  import_sending: ["Sending: {0}%", "送信中 {0}%"],
  import_waiting: ["Waiting for its turn", "順番を待っています"],
  import_reading: ["Reading: {0}%", "読み込み中 {0}%"],
  import_done: ["Imported.", "取り込みました。"],
  notSent: [
    "It could not be sent. Check that it is a file and that Jarvis is running, or use `jarvis import`.",
    "送信できませんでした。ファイルであること、Jarvis が動いていることを確認するか、`jarvis import` を使ってください。",
  ],
  open: ["Open", "開く"],

  timers: ["Timers", "タイマー"],
  noTimers: ["None. Say “tell me in ten minutes”.", "ありません。「10分たったら教えて」と頼めます。"],
  openTasks: ["Open tasks", "未完了のタスク"],
  noTasks: ["None. Tasks are taken from the minutes.", "ありません。タスクは議事録から取り出します。"],
  ticked: ["The task is done.", "タスクを完了にしました。"],
  facts: ["Remembered facts", "覚えていること"],
  noFacts: ["Nothing yet. Say “remember that…”, and it is kept here.", "まだありません。「覚えておいて、〜」と頼むと、ここに残ります。"],
  newFact: ["A fact to remember", "覚えさせたいこと"],
  remember: ["Remember", "覚える"],
  factRemoved: ["The fact is removed.", "削除しました。"],

  seconds: ["{0} s", "{0}秒"],
  wholeMinutes: ["{0} min", "{0}分"],
  hoursAndMinutes: ["{0} h {1} min", "{0}時間{1}分"],

  trySentence: ["Try a sentence", "文を試す"],
  tryIt: ["Try", "判定"],
  fire: ["A call", "呼びかけ"],
  ignore: ["Ignored", "無視"],
  await: ["Waits for a request", "依頼を待つ"],
  retract: ["A retraction", "取り消し"],
  command: ["A command", "コマンド"],
  rules: ["Learned rules", "学習したルール"],
  noRules: ["Nothing yet. Mark false fires “Not called”, and those of one kind become a rule.", "まだありません。誤反応に「呼んでない」を付けると、同じ種類のものがルールになります。"],
  proposed: ["Proposed", "提案中"],
  conflict: ["It would also change the verdict on “{0}”.", "「{0}」の判定も変わります。"],
  ruleFacts: ["since {0} · applied {1} time{1s}", "{0} から · 適用 {1} 回"],
  evidence: ["From {0} case{0s}", "根拠 {0} 件"],
  accept: ["Accept", "適用する"],
  remove: ["Remove", "削除"],
  ruleRemoved: ["The rule is removed.", "ルールを削除しました。"],
  reports: ["Weekly report", "週次レポート"],
  retractionRate: ["Retraction rate", "取り消し率"],
  tokensSpent: ["Tokens", "トークン"],
  live: ["Answers", "回答"],
  lookUps: ["Look-ups", "ウェブ検索"],

  trace: ["Trace of one of today's fires", "今日の発火の経過"],
  next: ["Next: {0}", "次: {0}"],
};

export let language = localStorage.language ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export function switchLanguage() {
  language = localStorage.language = language === "ja" ? "en" : "ja";
}

/** In both languages, as the daemon sends a text. */
export const text = (key) => ({ en: WORDS[key][0], ja: WORDS[key][1] });

export const pick = (both) => both[language];

export const number = new Intl.NumberFormat("en").format; // Japanese groups digits in the same way

export const say = (key, ...values) =>
  pick(text(key)).replace(/\{(\d)(s?)\}/g, (_, index, plural) => {
    const value = values[index];
    if (plural) return value === 1 ? "" : plural;
    return typeof value === "number" ? number(value) : value;
  });

export function length(seconds) {
  if (seconds < 60) return say("seconds", Math.max(0, Math.round(seconds)));
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? say("wholeMinutes", minutes) : say("hoursAndMinutes", Math.floor(minutes / 60), minutes % 60);
}

/** The time of day in the daemon's zone, which its timestamps are already in. */
export const clock = (timestamp) => timestamp.slice(11, 16);

export const dayAndClock = (timestamp) => `${timestamp.slice(5, 10)} ${clock(timestamp)}`;
